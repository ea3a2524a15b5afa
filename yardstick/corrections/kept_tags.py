"""The tags of the stand-in's objects, in whichever form their service takes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from moto.core.utils import get_service_model

from .modelled import Document, Exchange, handles

ADD = ("TagResource", "CreateTags", "AddTags", "AddTagsToResource")
REMOVE = ("UntagResource", "DeleteTags", "RemoveTags", "RemoveTagsFromResource")
LIST = ("ListTagsForResource", "ListTags", "GetTags")
MEMBERS = ("Tags", "tags", "TagList", "TagsList", "TagSet", "TagsToAdd")
HELD = "its tags"
"""No model has a member of this name."""


def of(item: Document) -> dict[str, str]:
    return item[HELD] if HELD in item else _given(item)


def _given(document: Document) -> dict[str, str]:
    holders = [document, *document.get("TagSpecifications", [])]
    tags: Any = next((holder[name] for holder in holders for name in MEMBERS if name in holder), {})
    if isinstance(tags, dict):
        return dict(tags)
    return {tag.get("Key", tag.get("key")): tag.get("Value", tag.get("value", "")) for tag in tags}


def _removed(document: Document) -> list[str]:
    return list(document.get("TagsToRemove") or _given(document))


def take(item: Document, earlier: Document | None) -> None:
    """Moves a create call's tags to where they are held. An object that the call replaces keeps its own."""
    item[HELD] = of(earlier or {}) | _given(item)


def shown(item: Document, shape: Any) -> Document:
    """The item, with its tags as `shape` holds them."""
    copy = dict(item)
    for name in set(MEMBERS) & set(shape.members if shape and HELD in item else ()):
        if shape.members[name].type_name == "map":
            copy[name] = item[HELD]
        else:
            key, value = sorted(shape.members[name].member.members)[:2]
            copy[name] = [{key: each, value: text} for each, text in item[HELD].items()]
    return copy


def serve(service: str, by_name: Callable[[Exchange], dict[str, Document]]) -> None:
    """Answers the service's tagging operations for these objects, and leaves the others to moto."""

    @handles(service, *set(ADD + REMOVE + LIST) & set(get_service_model(service).operation_names))
    def tagging(call: Exchange) -> Document | None:
        about = [value for name, value in call.input.items() if "resource" in name.lower()]
        names = [name for value in about for name in (value if isinstance(value, list) else [value])]
        objects = by_name(call)
        item = next((objects[name] for name in names if name in objects), None)
        if item is None:
            return None
        if call.operation in ADD:
            item[HELD].update(_given(call.input))
        if call.operation in REMOVE:
            for key in call.input.get("TagKeys") or call.input.get("tagKeys") or _removed(call.input):
                item[HELD].pop(key, None)
        return shown({HELD: item[HELD]}, call.route.model.output_shape)
