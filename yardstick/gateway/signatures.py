"""Signs a request again with botocore's signer, as AWS would to check it."""

from __future__ import annotations

import hashlib
import re

from botocore.auth import S3SigV4Auth, SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

from .seen import Seen


def secret_of(key: str) -> str:
    return f"secret/of+{key}"


def fault_in(seen: Seen) -> str | None:
    """What is wrong with the request's signature, if it has one."""
    claim = re.search(r"SignedHeaders=([^,]+), *Signature=(\w+)", seen.headers.get("Authorization", ""))
    if not claim:
        return None
    what = f"{seen.service} {seen.method} {seen.target}"
    signed = claim[1].split(";")
    must_be_signed = [name for name in map(str.lower, seen.headers) if name == "host" or name.startswith("x-amz-")]
    if unsigned := set(must_be_signed) - set(signed):
        return f"{what} leaves {sorted(unsigned)} unsigned"
    digest = seen.headers.get("X-Amz-Content-Sha256")
    if (digest or seen.service == "s3") and digest not in (hashlib.sha256(seen.body).hexdigest(), "UNSIGNED-PAYLOAD"):
        return f"{what} has the wrong hash of its body"

    request = AWSRequest(seen.method, f"http://{seen.host}{seen.target}", data=seen.body)
    for name, value in seen.headers.items():
        if name.lower() in signed:
            # HTTP's parser reads bytes as Latin-1, and a signature covers the bytes.
            request.headers[name] = value.encode("latin-1").decode()
    request.context["timestamp"] = seen.headers["X-Amz-Date"]
    kind = S3SigV4Auth if seen.service == "s3" else SigV4Auth
    signer = kind(Credentials(seen.key, secret_of(seen.key)), seen.service, seen.region)
    expected = signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)
    return None if expected == claim[2] else f"{what} has the wrong signature"
