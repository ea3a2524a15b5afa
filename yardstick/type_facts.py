"""What the checks must know of each type, from `facts/`. The README gives the keys."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path
from typing import Any

_FILES = sorted(Path(__file__).with_name("facts").glob("*.toml"))
FACTS: dict[str, dict[str, Any]] = {
    name: facts for file in _FILES for name, facts in tomllib.loads(file.read_text()).items()
}


def facts_of(type_name: str) -> dict[str, Any]:
    """An `aws_alb*` name is the same type as its `aws_lb*` twin."""
    return FACTS.get(re.sub(r"^aws_alb(?=_|$)", "aws_lb", type_name), {})


def is_as_identity_implies(type_name: str, instance: dict[str, Any]) -> bool:
    """Whether a stored object has the values that its type's identity takes for granted."""
    implied: dict[str, Any] = facts_of(type_name).get("identity_implies", {})
    return implied.items() <= instance["attributes"].items()


def identity_of(type_name: str, instance: dict[str, Any]) -> Any:
    """A stored object's identity, if it has one that finds it."""
    return instance.get("identity") if is_as_identity_implies(type_name, instance) else None
