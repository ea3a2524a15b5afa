"""What the emulator lacks of AWS's front door, on one loopback port: TLS, proxies and a check of each signature.

A tunnel ends here, whatever host it names. The gateway passes nothing on, except to the `answer` that it is given.
"""

from __future__ import annotations

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from werkzeug.wrappers import Response

from . import proxies
from .certificates import Certificates
from .seen import Route, Seen
from .signatures import fault_in

TLS_HANDSHAKE = b"\x16"
Answer = Callable[[Seen], Response]


class Gateway(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, answer: Answer) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer = answer
        self.certificates = Certificates()
        self.tls = self.certificates.issued
        self.seen: list[Seen] = []
        self.faults: list[str] = []
        """Wrong signatures, and requests for hosts that are not on loopback."""
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self) -> None:
        self.seen, self.faults, self.tls = [], [], self.certificates.issued

    def serve(self, seen: Seen) -> Response:
        self.seen.append(seen)
        fault = fault_in(seen) if proxies.is_local(seen.host) else f"a request for {seen.host}"
        if fault:
            self.faults.append(fault)
            return Response(fault, 403)
        return self.answer(seen)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Gateway
    route = Route()

    def handle(self) -> None:
        # A client that distrusts the certificate hangs up.
        with suppress(OSError):
            if self._next_byte() == proxies.SOCKS_VERSION:
                self.route = Route("socks", proxies.accept_socks(self.connection))
            self._accept_tls()
            super().handle()

    def _next_byte(self) -> bytes:
        return self.connection.recv(1, socket.MSG_PEEK)

    def _accept_tls(self) -> None:
        if self._next_byte() == TLS_HANDSHAKE:
            self.request = self.server.tls.wrap_socket(self.connection.dup(), server_side=True)
            self.route = replace(self.route, tls=True)
            self.setup()

    def do_CONNECT(self) -> None:
        if not proxies.is_local(self.path):
            self.server.faults.append(f"a tunnel to {self.path}")
            self.send_error(403)
            return
        self.route = Route("proxy", proxies.user_in(self.headers))
        self.send_response(200)
        self.end_headers()
        self.close_connection = False
        self._accept_tls()

    def do_GET(self) -> None:
        # `self.path` has lost any doubled slash at its start.
        target, route = self.requestline.split(" ")[1], self.route
        if target.startswith("http://"):
            target = "/" + target.split("/", 3)[3]
            route = replace(route, via="proxy", user=proxies.user_in(self.headers))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.serve(Seen(self.command, target, self.headers, body, route))
        self.send_response_only(reply.status_code)
        for name, value in reply.headers:
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.get_data())

    do_DELETE = do_HEAD = do_PATCH = do_POST = do_PUT = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass
