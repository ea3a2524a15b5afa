"""Files to upload, one of them too large for a single call."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cloud import Cloud


def given(_: Cloud) -> dict[str, Any]:
    Path(__file__).with_name("page.html").write_text("<p>Hello</p>")
    Path(__file__).with_name("large.bin").write_bytes(bytes(range(256)) * 36_000)
    return {}
