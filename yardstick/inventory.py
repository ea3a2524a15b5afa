"""Lists what the emulator holds, by asking it directly and not through any provider."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import jmespath

from cloud import Cloud
from type_facts import FACTS, facts_of
from workspace import Workspace, text_of


def inventory(cloud: Cloud, space: Workspace) -> set[str]:
    """The objects of every kind, in each service and region that the configuration uses."""
    text = text_of(space.folder)
    regions = {space.env["AWS_REGION"], *re.findall(r'\bregion\s*=\s*"([\w-]+)"', text)}
    used = re.findall(r'^resource "(\w+)"', text, re.MULTILINE)
    services = {service for name in used for service, *_ in facts_of(name).get("listed", ())}
    clients = {service: [cloud.client(service, region) for region in regions] for service in services}
    listings = [listing for facts in FACTS.values() for listing in facts.get("listed", ())]
    return {name for service, *how in listings for client in clients.get(service, ()) for name in _listed(client, *how)}


def _listed(client: Any, operation: str, ids: str, members: dict[str, Any] | None = None) -> Iterator[str]:
    if client.can_paginate(operation):
        pages = client.get_paginator(operation).paginate(**members or {})
    else:
        pages = [getattr(client, operation)(**members or {})]
    for page in pages:
        yield from filter(None, jmespath.search(ids, page) or ())
