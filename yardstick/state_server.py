"""Applies a large configuration quickly. With a local state, the CLI writes the whole file after each object."""

from __future__ import annotations

import json
import threading

from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from workspace import Workspace


def apply_in_memory(space: Workspace, *args: str) -> None:
    """Applies against a backend on loopback, which the CLI saves to only now and then, and keeps the result."""
    state = b""

    def serve(request: Request) -> Response:
        nonlocal state
        if request.method == "POST":
            state = request.get_data()
        return Response(state)

    server = make_server("127.0.0.1", 0, Request.application(serve))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    backend = space.folder / "backend.tf.json"
    address = f"http://127.0.0.1:{server.server_port}"
    backend.write_text(json.dumps({"terraform": {"backend": {"http": {"address": address}}}}))
    space.apply(*args)
    backend.unlink()
    space.run("init", "-migrate-state", "-force-copy")
    server.shutdown()
