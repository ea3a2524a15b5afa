"""Queues keep every attribute, refuse what does not suit their kind, and use one kind of encryption at a time."""

from __future__ import annotations

import json
from typing import Any

from moto.sqs.exceptions import InvalidAttributeName
from moto.sqs.models import Queue, SQSBackend

from .patching import Method, overrides


@overrides(SQSBackend)
def create_queue(_: Any, original: Method, name: str, tags: Any = None, **attributes: Any) -> Any:
    for attribute in Queue.FIFO_ATTRIBUTES:
        if attribute in attributes and attributes.get("FifoQueue") != "true":
            raise InvalidAttributeName(attribute)
    return original(name, tags, **attributes)


@overrides(Queue)
def _set_attributes(self: Any, original: Method, attributes: dict[str, Any], now: float | None = None) -> None:
    policy = getattr(self, "_policy_json", None) and self.policy
    original({"Policy": policy, **attributes}, now)
    if attributes.get("KmsMasterKeyId"):
        self.sqs_managed_sse_enabled = False


@overrides(SQSBackend)
def get_queue_attributes(self: Any, original: Method, name: str, wanted: list[str]) -> dict[str, Any]:
    attributes: dict[str, Any] = original(name, ["All"])
    if allowed := getattr(self.get_queue(name), "redrive_allow_policy", None):
        members = {member: value for member, value in json.loads(allowed).items() if value is not None}
        attributes["RedriveAllowPolicy"] = json.dumps(members, separators=(",", ":"))
    if attributes.get("RedrivePolicy"):
        attributes["RedrivePolicy"] = json.dumps(json.loads(attributes["RedrivePolicy"]), separators=(",", ":"))
    return {key: value for key, value in attributes.items() if value != "" and {"All", key} & set(wanted or ())}
