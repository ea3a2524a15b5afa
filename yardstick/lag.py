"""AWS's eventual consistency, as faults: new objects that go missing, and reads that are stale."""

from __future__ import annotations

import re
import threading
import time
from dataclasses import dataclass

from werkzeug.wrappers import Response

from calls import Call, Fault, Forward, error
from type_facts import FACTS

WINDOW_S = 3.0


@dataclass(frozen=True)
class Creation:
    """How one operation names what it makes, and its service's words for not finding that."""

    service: str
    operation: str
    """A pattern, since a REST operation is its method and path."""
    name: str
    """A pattern whose group is the name, in the call or else in the reply."""
    code: str
    status: int = 400


CREATIONS = [Creation(*creation) for facts in FACTS.values() for creation in facts.get("created", ())]


def new_objects_go_missing(known: set[str]) -> Fault:
    """Each new object is found once, then is missing until its window ends. `known` are the names that exist."""
    born: dict[str, tuple[float, Creation]] = {}
    found_once: set[str] = set()

    def fault(call: Call, forward: Forward) -> Response:
        for name, (at, creation) in list(born.items()):
            is_named = call.service == creation.service and re.search(
                rf"(?<![\w-]){re.escape(name)}(?![\w-])", call.text
            )
            if is_named and call.at < at + WINDOW_S:
                if name in found_once:
                    return error(call, creation.code, f"{name} does not exist", creation.status)
                found_once.add(name)
        reply = forward()
        for creation in CREATIONS:
            if (
                reply.status_code < 300
                and creation.service == call.service
                and re.fullmatch(creation.operation, call.operation)
            ):
                made = re.search(creation.name, f"{call.text} {reply.get_data(as_text=True)}")
                if made and made[1] not in known:
                    known.add(made[1])
                    born[made[1]] = (time.monotonic(), creation)
        return reply

    return fault


def reads_are_stale() -> Fault:
    """For a while after a write to a service, each read that was made before gets its earlier reply again."""
    replies: dict[tuple[str, ...], Response] = {}
    outdated_at: dict[tuple[str, ...], float] = {}
    lock = threading.Lock()

    def fault(call: Call, forward: Forward) -> Response:
        key = (call.service, call.region, call.operation, call.text)
        with lock:
            if call.is_read and key in outdated_at and call.at < outdated_at[key] + WINDOW_S:
                return replies[key]
            reply = forward()
            if call.is_read:
                replies[key] = reply
                outdated_at.pop(key, None)
            else:
                for earlier in (earlier for earlier in replies if earlier[0] == call.service):
                    outdated_at.setdefault(earlier, time.monotonic())
            return reply

    return fault
