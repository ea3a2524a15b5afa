"""The little that the gateway needs to pose as an HTTP proxy and as a SOCKS5 proxy."""

from __future__ import annotations

import base64
import socket
from email.message import Message

SOCKS_VERSION = b"\x05"
NO_PASSWORD, PASSWORD = b"\x00", b"\x02"
ADDRESS_SIZES = {1: 4, 4: 16}
"""By SOCKS's codes for IPv4 and IPv6. A name comes with its size."""


def is_local(authority: str) -> bool:
    return authority.partition(":")[0].endswith(("localhost", "127.0.0.1", "0.0.0.0"))


def user_in(headers: Message) -> str:
    return base64.b64decode(headers.get("Proxy-Authorization", "").removeprefix("Basic ")).decode()


def accept_socks(client: socket.socket) -> str:
    """Plays the server's part of the handshake, and returns the user."""

    def take(size: int) -> bytes:
        return client.recv(size, socket.MSG_WAITALL)

    def take_sized() -> bytes:
        return take(take(1)[0])

    take(1)
    user = ""
    if PASSWORD in take_sized():
        client.sendall(SOCKS_VERSION + PASSWORD)
        take(1)
        user = f"{take_sized().decode()}:{take_sized().decode()}"
        client.sendall(b"\x01\x00")
    else:
        client.sendall(SOCKS_VERSION + NO_PASSWORD)
    address_kind = take(4)[3]
    take(ADDRESS_SIZES.get(address_kind) or take(1)[0])
    take(2)
    client.sendall(SOCKS_VERSION + b"\x00\x00\x01" + bytes(6))
    return user
