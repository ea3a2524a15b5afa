"""The certificate that a custom key store trusts."""

from __future__ import annotations

from typing import Any

from cloud import Cloud
from self_signed import self_signed


def given(_: Cloud) -> dict[str, Any]:
    return {"given": self_signed("hsm.example.com")}
