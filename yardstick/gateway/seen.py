"""One request, exactly as it arrived."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from email.message import Message
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Route:
    via: str = "direct"
    """Or `proxy`, or `socks`."""
    user: str = ""
    """Who signed in to the proxy, as `name:password`."""
    tls: bool = False


@dataclass
class Seen:
    method: str
    target: str
    """The path and query, still encoded."""
    headers: Message
    body: bytes
    route: Route = field(default_factory=Route)

    def __post_init__(self) -> None:
        scope = re.search(r"Credential=([^/]*)/\d+/([^/]*)/([^/]+)/", self.headers.get("Authorization", ""))
        self.key, self.region, self.service = scope.groups() if scope else ("", "", "")
        self.host = self.headers["Host"]
        self.token = self.headers.get("X-Amz-Security-Token", "")
        self.agent = self.headers.get("User-Agent", "")

        path, _, query = self.target.partition("?")
        label = re.match(r"/at-(\w+)", path)
        self.at = label[1] if label else ""
        """Tells endpoints apart: one whose URL ends in `/at-block` is at `block`."""
        self.path = path[label.end() :] if label else path

        is_form = "form-urlencoded" in self.headers.get("Content-Type", "")
        self.parameters = dict(parse_qsl(self.body.decode() if is_form else query))
        named = self.parameters.get("Action") or self.headers.get("X-Amz-Target", "").rpartition(".")[2]
        self.operation = named or f"{self.method} {self.path}"
