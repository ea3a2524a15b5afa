"""Listings of kept objects whose description differs from their create call, and that refuse a name that they lack."""

from __future__ import annotations

from collections.abc import Callable

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, handles

View = Callable[[Exchange, Document], Document]


def described(kept: Kept, operation: str, view: View | None = None) -> None:
    """Serves the listing. `view` gives the members that a description adds to the object."""

    @handles(kept.service, operation)
    def describe(call: Exchange) -> Document:
        is_named = all(member in call.input for member in kept.key)
        items = [kept.find(call)] if is_named else kept.matching(call)
        members = call.route.model.output_shape.members
        name = next(name for name, shape in members.items() if shape.type_name == "list")
        shown = (kept_tags.shown(item, members[name].member) for item in items)
        return {name: [item | (view(call, item) if view else {}) for item in shown]}


def change_members(item: Document, held: str, added: str, removed: str) -> None:
    """Takes an update's lists of additions and removals out of the object, and applies them."""
    members = {*item.get(held, []), *(item.pop(added, None) or [])}
    item[held] = sorted(members - set(item.pop(removed, None) or []))
