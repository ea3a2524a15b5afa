"""Finds a workspace's objects as someone without its state would: by `terraform query`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools import is_at_least
from type_facts import is_as_identity_implies
from workspace import Workspace

Json = dict[str, Any]
LISTS = {
    entry.split()[0]: re.findall(r"^  (\w+) string ", entry, re.MULTILINE)
    for entry in (Path(__file__).parent.parent / "crates/catalog/data/lists.txt").read_text().split("\n\n")[1:]
}
"""The peer's lists, with their arguments. One that has a namesake among the type's attributes says where to look."""


def can_query(space: Workspace) -> bool:
    return is_at_least(space.cli, terraform=(1, 14))


def instances(space: Workspace) -> list[tuple[str, Json]]:
    """Each managed object in the state file, with its type."""
    resources = json.loads((space.folder / "terraform.tfstate").read_text())["resources"]
    return [(r["type"], each) for r in resources if r["mode"] == "managed" for each in r["instances"]]


def list_block(type_name: str, name: str, config: str = "", options: str = "") -> str:
    config = f"config {{\n{config}\n}}" if config else ""
    return f'list "{type_name}" "{name}" {{\nprovider = aws\n{options}\n{config}\n}}\n'


def query(space: Workspace, blocks: str, *args: str) -> dict[str, list[Json]]:
    """What each list block finds, by its name."""
    file = space.folder / "yardstick.tfquery.hcl"
    file.write_text(blocks)
    output = space.run("query", "-json", *args).output
    file.unlink()
    found: dict[str, list[Json]] = {name: [] for name in re.findall(r'^list "\w+" "(\w+)"', blocks, re.MULTILINE)}
    for event in map(json.loads, output.splitlines()):
        if result := event.get("list_resource_found"):
            found[result["address"].split(".")[-1]].append(result)
    return found


def lists_of_stored(space: Workspace, options: str = "limit = 1000") -> tuple[str, list[tuple[str, Json]]]:
    """List blocks that should find every stored object, and each object with the name of its block."""
    names: dict[tuple[str, str], str] = {}
    wanted = []
    for type_name, instance in instances(space):
        if type_name in LISTS and is_as_identity_implies(type_name, instance):
            held = {f"{name}_name": value for name, value in instance["attributes"].items()} | instance["attributes"]
            config = "\n".join(f"{name} = {json.dumps(held[name])}" for name in LISTS[type_name] if held.get(name))
            wanted.append((names.setdefault((type_name, config), f"{type_name}_{len(names)}"), instance))
    return "".join(list_block(type_name, name, config, options) for (type_name, config), name in names.items()), wanted


def unlisted(space: Workspace) -> Iterator[str]:
    """The stored objects that their type's list does not find."""
    blocks, wanted = lists_of_stored(space)
    if not (wanted and can_query(space)):
        return
    found = query(space, blocks)
    for name, instance in wanted:
        identity = instance["identity"]
        # A record may be stored under a name that leaves out its zone's.
        if full_name := instance["attributes"].get("fqdn"):
            identity = identity | {"name": full_name}
        if identity not in (without_final_dots(each["identity"]) for each in found[name]):
            yield f"{name} does not list {identity}"


def without_final_dots(identity: Json) -> Json:
    return {name: value.rstrip(".") if isinstance(value, str) else value for name, value in identity.items()}
