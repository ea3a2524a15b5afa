"""A certificate to upload, and three that Certificate Manager already holds."""

from __future__ import annotations

from typing import Any

from cloud import Cloud
from self_signed import self_signed


def given(cloud: Cloud) -> dict[str, Any]:
    for age_days, stage in ((30, "live"), (20, "live"), (10, "test")):
        made = self_signed("shop.example.com", age_days)
        tags = [{"Key": "Stage", "Value": stage}]
        cloud.client("acm").import_certificate(
            Certificate=made["certificate"], PrivateKey=made["private_key"], Tags=tags
        )
    return {"given": self_signed("www.example.com")}
