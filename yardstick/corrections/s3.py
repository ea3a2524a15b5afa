"""Buckets return each setting as it was written, take tags when they are made, and are encrypted from the start."""

from __future__ import annotations

import re
import uuid
from typing import Any
from urllib.parse import quote_plus
from xml.etree import ElementTree

from moto.s3.responses import S3Response

from .patching import Method, overrides

XML = {"Content-Type": "application/xml"}
MINIMUM_SIZE = "x-amz-transition-default-minimum-object-size"
KEPT = ("encryption", "lifecycle", "object-lock", "replication", "requestPayment", "versioning")
"""The settings of which moto drops a part."""
UNKNOWN_TO_MOTO = ("lifecycle", "requestPayment")
"""It refuses filters by size, and takes a change of payer for a new bucket."""
DEFAULTS = {
    "encryption": "<ServerSideEncryptionConfiguration><Rule><ApplyServerSideEncryptionByDefault>"
    "<SSEAlgorithm>AES256</SSEAlgorithm></ApplyServerSideEncryptionByDefault>"
    "<BucketKeyEnabled>false</BucketKeyEnabled></Rule></ServerSideEncryptionConfiguration>",
    "requestPayment": "<RequestPaymentConfiguration><Payer>BucketOwner</Payer></RequestPaymentConfiguration>",
}
NO_LOCK = "<Error><Code>ObjectLockConfigurationNotFoundError</Code></Error>"


def setting_in(query: dict[str, Any]) -> str:
    return next((name for name in KEPT if name in query), "")


def kept(request: Any, bucket: str) -> dict[str, tuple[dict[str, str], str]]:
    """The headers and the body of each setting's reply."""
    settings: dict[str, tuple[dict[str, str], str]] = vars(request.backend.get_bucket(bucket)).setdefault("kept", {})
    return settings


def with_rule_ids(body: str) -> str:
    def named(rule: re.Match[str]) -> str:
        members = rule[1].replace("<ID></ID>", "")
        return rule[0] if "<ID>" in members else f"<Rule><ID>{uuid.uuid4().hex}</ID>{members}</Rule>"

    return re.sub(r"<Rule>(.*?)</Rule>", named, body, flags=re.DOTALL)


@overrides(S3Response)
def _bucket_response_put(self: Any, original: Method, request: Any, bucket: str, query: dict[str, Any]) -> Any:
    setting = setting_in(query)
    body = self.body.decode() if isinstance(self.body, bytes) else self.body or ""
    headers = dict(XML)
    if setting == "lifecycle":
        headers[MINIMUM_SIZE] = request.headers.get(MINIMUM_SIZE) or "all_storage_classes_128K"
    answer = (200, headers, "") if setting in UNKNOWN_TO_MOTO else original(request, bucket, query)
    if setting:
        kept(self, bucket)[setting] = headers, with_rule_ids(body) if setting in ("lifecycle", "replication") else body
    elif body and not query:
        tags = ElementTree.fromstring(body).findall(".//{*}Tag")
        self.backend.put_bucket_tagging(bucket, {tag.findtext("{*}Key"): tag.findtext("{*}Value") for tag in tags})
    return answer


@overrides(S3Response)
def _bucket_response_get(self: Any, original: Method, bucket: str, query: dict[str, Any]) -> Any:
    setting = setting_in(query)
    if setting and setting in kept(self, bucket):
        headers, body = kept(self, bucket)[setting]
        return 200, dict(headers), body
    if setting in DEFAULTS:
        return 200, dict(XML), DEFAULTS[setting]
    if setting == "object-lock" and not self.backend.get_bucket(bucket).object_lock_enabled:
        return 404, dict(XML), NO_LOCK
    return original(bucket, query)


@overrides(S3Response)
def serialized(self: Any, original: Method, action: Any) -> Any:
    """A list of versions encodes its keys when asked to, since XML cannot hold every one."""
    if self.data.get("Action") == "ListObjectVersions" and "encoding-type" in self.querystring:
        listing = action.result
        listing["EncodingType"] = "url"
        for entry in (listing, *listing["Versions"], *listing["DeleteMarkers"]):
            for name in {"Key", "KeyMarker", "NextKeyMarker"} & entry.keys():
                entry[name] = quote_plus(entry[name], safe="/")
    return original(action)


@overrides(S3Response)
def _bucket_response_delete(self: Any, original: Method, bucket: str, query: dict[str, Any]) -> Any:
    kept(self, bucket).pop(setting_in(query), None)
    return original(bucket, query)
