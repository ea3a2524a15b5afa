"""A stand-in for a kind of object that moto lacks, driven by the API model: it keeps what it is given, and returns it.

An object is one flat document: its create call's input, what `adds` gives, and each update's input. A reply
takes from it whichever members the model names, at the top or in the structure that holds the object.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from . import kept_tags
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles


@dataclass(frozen=True)
class Parent:
    """An object of moto's that the kept ones need, and go with. Its operations take its name as `member`."""

    member: str
    read: str
    delete: str


@dataclass
class Kept:
    """Declaring one installs it."""

    service: str
    key: tuple[str, ...]
    """The members that find an object. With none, the account and region hold one."""
    create: str
    missing: str
    """The error for an object that does not exist."""
    reads: tuple[str, ...] = ()
    """Operations that return one object."""
    lists: tuple[str, ...] = ()
    """Operations that return many, narrowed by ids, members, prefixes and EC2's filters."""
    updates: tuple[str, ...] = ()
    delete: str | None = None
    exists: str | None = None
    """The error for a second create of one key. With none, a create replaces the object."""
    adds: Document = field(default_factory=dict)
    """What AWS adds or defaults to. Text may name {members}, {region}, {account}, {hex} and {now}."""
    renames: dict[str, str] = field(default_factory=dict)
    """Members of an input that the object holds under another name."""
    ended: Document | None = None
    """If given, a deleted object stays listed, with these members."""
    tagged_by: str | None = None
    """The member by which the service's tagging operations name it."""
    finish: Callable[[Exchange, Document], None] | None = None
    """Checks or edits the object after each create and update, before it is stored."""
    regional: bool = True
    parent: Parent | None = None

    def __post_init__(self) -> None:
        handles(self.service, self.create)(self._create)
        handles(self.service, *self.reads)(lambda call: _one(call, self.find(call)))
        handles(self.service, *self.lists)(self._list)
        handles(self.service, *self.updates)(self._update)
        handles(self.service, *filter(None, [self.delete]))(self._delete)
        if self.tagged_by:
            kept_tags.serve(self.service, lambda call: {it[self.tagged_by or ""]: it for it in self.all(call)})

        if parent := self.parent:
            operations = filter(None, (self.create, *self.reads, *self.lists, *self.updates, self.delete))
            handles(self.service, *operations)(partial(self._need_parent, parent))
            handles(self.service, parent.delete)(partial(self._go_with_parent, parent))

    def _need_parent(self, parent: Parent, call: Exchange) -> None:
        if name := self._given(call).get(parent.member):
            call.ask(parent.read, **{parent.member: name})

    def _go_with_parent(self, parent: Parent, call: Exchange) -> None:
        call.forward()
        for item in self.all(call):
            if item[parent.member] == call.input[parent.member]:
                self.remove(call, item)

    def all(self, call: Exchange) -> list[Document]:
        return list(self._store(call).values())

    def find(self, call: Exchange) -> Document:
        """The object that the call's input names."""
        key = self._key(self._given(call))
        if key not in self._store(call):
            raise Refusal(self.missing, f"{' '.join(key)} does not exist")
        return self._store(call)[key]

    def _store(self, call: Exchange) -> dict[tuple[str, ...], Document]:
        return call.store(f"{self.service} {self.create}", self.regional)

    def _key(self, document: Document) -> tuple[str, ...]:
        return tuple(str(document.get(member, "")) for member in self.key)

    def _given(self, call: Exchange) -> Document:
        return {self.renames.get(name, name): value for name, value in call.input.items()}

    def _create(self, call: Exchange) -> Document:
        item = self._given(call)
        facts = {"region": call.region, "account": ACCOUNT, "hex": secrets.token_hex(9)[:17]}
        facts["now"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        for name, value in self.adds.items():
            item.setdefault(name, value.format(**(facts | item)) if isinstance(value, str) else value)
        earlier = self._store(call).get(self._key(item))
        if earlier and self.exists and not (self.ended and self.ended.items() <= earlier.items()):
            raise Refusal(self.exists, f"{' '.join(self._key(item))} already exists")
        if self.tagged_by:
            kept_tags.take(item, earlier)
        return self._put(call, item)

    def _update(self, call: Exchange) -> Document:
        return self._put(call, self.find(call) | self._given(call))

    def _put(self, call: Exchange, item: Document) -> Document:
        if self.finish:
            self.finish(call, item)
        self.keep(call, item)
        return _one(call, item)

    def keep(self, call: Exchange, item: Document) -> None:
        self._store(call)[self._key(item)] = item

    def _delete(self, call: Exchange) -> Document:
        item = self.find(call)
        if self.ended:
            item.update(self.ended)
        else:
            self.remove(call, item)
        return _one(call, item)

    def remove(self, call: Exchange, item: Document) -> None:
        del self._store(call)[self._key(item)]

    def matching(self, call: Exchange) -> list[Document]:
        """The objects that a listing's input asks for."""
        given, items = self._given(call), self.all(call)
        # EC2 refuses the whole call if it lacks an object that is named by its id.
        for member in self.key if self.service == "ec2" else ():
            for name in set(given.get(f"{member}s", ())) - {item[member] for item in items}:
                raise Refusal(self.missing, f"{name} does not exist")
        return [item for item in items if all(_meets(item, *condition) for condition in given.items())]

    def _list(self, call: Exchange) -> Document:
        items = self.matching(call)
        name, listed = next(each for each in _members(call) if each[1].type_name == "list")
        if listed.member.type_name == "structure":
            return {name: [kept_tags.shown(item, listed.member) for item in items]}
        return {name: [item[self.key[-1]] for item in items]}


def _members(call: Exchange) -> Iterator[tuple[str, Any]]:
    shape = call.route.model.output_shape
    return iter(shape.members.items() if shape else ())


def _one(call: Exchange, item: Document) -> Document:
    reply = kept_tags.shown(item, call.route.model.output_shape)
    holders = [(name, shape) for name, shape in _members(call) if shape.type_name == "structure" and name not in item]
    # Among several members, an absent structure is a setting that was left out, unless it can hold the object.
    for name, shape in holders:
        if len(list(_members(call))) == 1 or len(set(shape.members) & set(item)) > 1:
            reply[name] = kept_tags.shown(item, shape)
    return reply


def _meets(item: Document, name: str, wanted: Any) -> bool:
    """Whether the item passes one member of a listing's input. A member that it cannot answer narrows nothing."""
    if name == "Filters":
        return all(passes_filter(item, each["Name"], each["Values"]) for each in wanted)
    if name.endswith("Prefix") and name[:-6] in item:
        return bool(item[name[:-6]].startswith(wanted))
    if name in item:
        return bool(item[name] == wanted)
    if wanted and name[:-1] in item and isinstance(wanted, list):
        return item[name[:-1]] in wanted
    return True


def passes_filter(item: Document, name: str, patterns: list[str]) -> bool:
    """One of EC2's filters, whose name is a dotted path of members in lower case with hyphens."""
    held: list[Any] = [item]
    if name.startswith("tag:"):
        held = [value for key, value in kept_tags.of(item).items() if key == name[4:]]
    else:
        for step in name.replace("-", "").lower().split("."):
            held = [value for each in held for key, value in each.items() if key.lower() in (step, f"{step}s")]
            held = [inner for value in held for inner in (value if isinstance(value, list) else [value])]
    texts = [str(value).lower() if isinstance(value, bool) else str(value) for value in held]
    return any(fnmatchcase(text, re.sub(r"\\(.)", r"[\1]", pattern)) for text in texts for pattern in patterns)


def remember(service: str, key: str, members: tuple[str, ...], writes: tuple[str, ...], reads: dict[str, str]) -> None:
    """For an object that moto has: keeps these members of each write, which moto drops, and adds them to each read.

    `key` is a member of the write's input or reply, and of the read's items. `reads` gives the dotted path to those.
    """
    name = f"{service} {key} {members}"

    @handles(service, *writes)
    def keep(call: Exchange) -> None:
        reply = call.forward()
        places = [call.input, reply, *(value for value in reply.values() if isinstance(value, dict))]
        kept = call.store(name).setdefault(next(place[key] for place in places if key in place), {})
        if call.operation == writes[0] and call.operation.startswith("Create"):
            kept.clear()  # of an earlier object of this name
        kept.update({member: call.input[member] for member in members if member in call.input})

    @handles(service, *reads)
    def show(call: Exchange) -> Document:
        reply = call.forward()
        for item in items_at(reply, reads[call.operation]):
            item.update(call.store(name).get(item.get(key, call.input.get(key)), {}))
        return reply


def items_at(reply: Document, path: str) -> list[Document]:
    """Every document at a dotted path, with lists flattened."""
    found = [reply]
    for step in filter(None, path.split(".")):
        values = [each[step] for each in found if step in each]
        found = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return found
