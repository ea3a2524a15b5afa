"""A create that is sent again. AWS answers with the first object where moto would make a second, or refuse."""

from __future__ import annotations

import re

from werkzeug.wrappers import Response

from calls import Call, Forward

TOKEN = re.compile(r"(ClientToken|ClientRequestToken|CreatorRequestId|IdempotencyToken)\W+\w", re.IGNORECASE)
IDEMPOTENT = {"CreateListener", "CreateLoadBalancer", "CreateTargetGroup"}


class Repeats:
    def __init__(self) -> None:
        self._replies: dict[tuple[str, ...], Response] = {}

    def __call__(self, call: Call, forward: Forward) -> Response:
        if call.operation.startswith("Delete"):
            self._replies = {key: reply for key, reply in self._replies.items() if key[0] not in IDEMPOTENT}
        if call.is_read or not (call.operation in IDEMPOTENT or TOKEN.search(call.text)):
            return forward()
        key = (call.operation, call.service, call.region, call.text)
        reply = self._replies.get(key) or forward()
        if reply.status_code < 300:
            self._replies[key] = reply
        return reply
