"""Runs named scenarios, each in an empty folder against an empty emulator."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path

from cloud import Cloud
from workspace import Failed, Workspace, arguments

Scenario = Callable[[Cloud, Workspace], None]


class Skipped(Exception):
    """The CLI lacks what a scenario is about."""


def write(space: Workspace, *parts: str) -> None:
    (space.folder / "main.tf").write_text("".join(parts))


class Scenarios:
    def __init__(self) -> None:
        self._by_name: dict[str, Scenario] = {}

    def add(self, check: Scenario) -> Scenario:
        self._by_name[check.__name__] = check
        return check

    def run(self, description: str | None) -> int:
        parser = arguments(description)
        parser.add_argument("names", nargs="*", metavar="scenario", help=f"default: all of {', '.join(self._by_name)}")
        options = parser.parse_args()
        names, cloud, failed = options.names or list(self._by_name), Cloud(), 0
        skipped = 0
        for name in names:
            cloud.reset()
            with tempfile.TemporaryDirectory() as folder:
                try:
                    self._by_name[name](cloud, Workspace(cloud, Path(folder), options.provider, options.cli))
                    print("ok  ", name, flush=True)
                except Skipped as reason:
                    skipped += 1
                    print(f"skip {name}: {reason}", flush=True)
                except Failed as failure:
                    failed += 1
                    print(f"FAIL {name}: {failure}", flush=True)
        print(f"{len(names) - failed - skipped} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
        return int(failed > 0)
