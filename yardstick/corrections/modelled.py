"""Serves or amends any operation in the terms of its API model, whichever wire format the caller speaks.

    @handles("logs", "DescribeLogGroups")
    def with_class(call: Exchange) -> Document:
        reply = call.forward()
        ...
        return reply

Services have botocore's names. A handler that returns None leaves the reply as it is. Handlers of one
operation stack, the last outermost. They run one at a time, so they need no lock.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from werkzeug.wrappers import Request, Response

from . import wire_formats
from .wire_formats import Document, Refusal, Route

__all__ = ["ACCOUNT", "Document", "Exchange", "Modelled", "Refusal", "handles"]

ACCOUNT = "123456789012"
Handler = Callable[["Exchange"], Document | None]
_HANDLERS: dict[str, dict[str, list[Handler]]] = defaultdict(dict)


def handles(service: str, *operations: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        for operation in operations:
            _HANDLERS[service].setdefault(operation, []).append(handler)
        return handler

    return register


@dataclass
class Exchange:
    """One call, as a handler sees it."""

    route: Route
    region: str
    input: Document
    request: Request
    _layer: Modelled
    _inner: list[Handler]
    _response: Response | None = field(default=None, init=False)

    @property
    def operation(self) -> str:
        return str(self.route.model.name)

    def store(self, name: str, regional: bool = True) -> dict[Any, Any]:
        """A dictionary that lasts until the emulator is reset."""
        return self._layer.stores[name, self.region if regional else ""]

    def arn(self, service: str, resource: str) -> str:
        return f"arn:aws:{service}:{self.region}:{ACCOUNT}:{resource}"

    def forward(self, changed: Document | None = None) -> Document:
        """The reply of the inner handlers or of moto, to this input or a changed one. Raises their refusal."""
        route, request = self.route, self.request
        if changed is not None:
            route, request = wire_formats.request_for(route.service, self.operation, self.region, changed)
        response = self._layer.through(self._inner, route, self.region, request)
        self._response = response if changed is None else None
        return route.read_reply(response)

    def ask(self, operation: str, service: str | None = None, region: str | None = None, **members: Any) -> Document:
        """Calls another operation of the emulator, unrecorded."""
        region = region or self.region
        route, request = wire_formats.request_for(service or self.route.service, operation, region, members)
        return route.read_reply(self._layer.serve(route, region, request))


class Modelled:
    """The layer that runs the handlers, in front of `moto`."""

    def __init__(self, moto: Callable[[Request], Response]) -> None:
        self.stores: dict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
        self._moto = moto

    def __call__(self, signing_name: str, region: str, request: Request) -> Response:
        route = wire_formats.route(tuple(_HANDLERS), signing_name, request)
        return self.serve(route, region, request) if route else self._moto(request)

    def serve(self, route: Route, region: str, request: Request) -> Response:
        return self.through(_HANDLERS.get(route.service, {}).get(route.model.name, []), route, region, request)

    def through(self, handlers: list[Handler], route: Route, region: str, request: Request) -> Response:
        if not handlers:
            return self._moto(request)
        *inner, handler = handlers
        exchange = Exchange(route, region, route.read_input(request), request, self, inner)
        try:
            reply = handler(exchange)
        except Refusal as refusal:
            return route.write_refusal(refusal)
        if reply is None:
            return exchange._response or self.through(inner, route, region, request)
        return route.write_reply(reply)
