"""Ids as EC2 makes them, and sets that its calls edit."""

from __future__ import annotations

import secrets
from typing import Any

from .modelled import Document


def new_id(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(9)[:17]}"


def edit_list(item: Document, member: str) -> list[Any]:
    """Applies an update's `Add…` and `Remove…` members to the list that they name, and returns it."""
    removed = item.pop(f"Remove{member}", [])
    item[member] = [each for each in item.get(member, []) if each not in removed] + item.pop(f"Add{member}", [])
    return list(item[member])
