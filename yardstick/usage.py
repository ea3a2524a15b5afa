"""The memory and CPU time that one command costs, split between the CLI and the provider."""

from __future__ import annotations

import os
import resource
import threading
import time
from contextlib import suppress
from pathlib import Path

from workspace import Workspace

SAMPLE_S = 0.01


def providers(cli: Path) -> list[Path]:
    """A child that has not yet started its program is still a copy of the CLI, with the CLI's memory."""
    lists = cli.glob("task/*/children")
    children = [Path("/proc", child) for listed in lists for child in listed.read_text().split()]
    return [child for child in children if (child / "exe").readlink() != (cli / "exe").readlink()]


def megabytes(process: Path) -> float:
    return int((process / "smaps_rollup").read_text().partition("\nPss:")[2].split()[0]) / 1024


def own_cpu_seconds(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def cpu_seconds_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def watch(space: Workspace, *args: str) -> dict[str, float]:
    """Runs a command. The CLI's own CPU time is the floor under any provider."""
    process = space.start(*args)
    cli, before = Path("/proc", str(process.pid)), cpu_seconds_of_ended_children()
    memory, cli_seconds = [0.0], [0.0]

    def sample() -> None:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # a process ended in mid-sample
                cli_seconds.append(own_cpu_seconds(cli))
                memory.append(sum(map(megabytes, providers(cli))))
            time.sleep(SAMPLE_S)

    threading.Thread(target=sample, daemon=True).start()
    space.finish(process)
    all_seconds = cpu_seconds_of_ended_children() - before
    return {"provider MB": max(memory), "provider CPU": all_seconds - max(cli_seconds), "CLI CPU": max(cli_seconds)}
