"""Checks the signatures of raw HTTP requests with botocore, for the test `signatures` of aws-client.

Reads one request a line, in base64. Prints a line for each: `ok`, or what is wrong.
"""

from __future__ import annotations

import base64
import http.client
import io
import sys

from gateway.seen import Seen
from gateway.signatures import fault_in


def verdict(raw: bytes) -> str:
    stream = io.BytesIO(raw)
    method, target, _ = stream.readline().decode().split(" ")
    seen = Seen(method, target, http.client.parse_headers(stream), stream.read())
    return fault_in(seen) or ("ok" if seen.key else f"{method} {target} is not signed")


if __name__ == "__main__":
    for line in sys.stdin:
        print(verdict(base64.b64decode(line)))
