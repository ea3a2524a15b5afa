"""A change to a prefix list keeps its name, can resize it, and is refused where AWS refuses it."""

from __future__ import annotations

from typing import Any

from moto.ec2.exceptions import EC2ClientError
from moto.ec2.responses.vpcs import VPCs

from .patching import Method, overrides


@overrides(VPCs)
def modify_managed_prefix_list(self: Any, original: Method) -> Any:
    held = self.ec2_backend.managed_prefix_lists[self._get_param("PrefixListId")]
    added, removed = (
        {entry["Cidr"] for entry in self._get_param(name, [])} for name in ("AddEntries", "RemoveEntries")
    )
    size = self._get_param("MaxEntries")
    if (added or removed) and self._get_param("CurrentVersion") != held.version:
        raise EC2ClientError("PrefixListVersionMismatch", "The prefix list has another version")
    if (size and (added or removed)) or added & removed:
        raise EC2ClientError("InvalidParameterCombination", "These changes need calls of their own")
    if len({entry["Cidr"] for entry in held.entries.get(held.version, [])} - removed | added) > (
        size or held.max_entries
    ):
        raise EC2ClientError("PrefixListMaxEntriesExceeded", "The entries would not fit")
    held.max_entries = size or held.max_entries
    self.params.setdefault("PrefixListName", held.prefix_list_name)
    return original()
