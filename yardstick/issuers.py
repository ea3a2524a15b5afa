"""Plays the OpenID issuers whose certificates configurations fetch, on the emulator's own socket."""

from __future__ import annotations

import re
import socket
import ssl
from contextlib import suppress
from functools import cache

from gateway.certificates import Holder

HOSTS = re.compile(r"oidc\.eks\.[\w-]+\.amazonaws\.com|token\.actions\.githubusercontent\.com|[\w.]*bitbucket\.org")


@cache
def authority() -> Holder:
    return Holder("issuers")


@cache
def _server(host: str) -> ssl.SSLContext:
    return Holder(host, authority(), host=host).server()


def answer_tunnel(host: str, connection: socket.socket) -> None:
    """Accepts a proxy's CONNECT, and answers the one request inside it. Nothing is passed on."""
    connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    with suppress(OSError), _server(host).wrap_socket(connection.dup(), server_side=True) as secured:
        secured.recv(1 << 16)
        secured.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
