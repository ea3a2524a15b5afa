"""Finds or installs what the checks run: the emulator, Terraform or OpenTofu, and the peer."""

from __future__ import annotations

import fcntl
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = Path(os.environ.get("YARDSTICK_HOME") or CACHE / "yardstick")
PEER = HOME / "peer"
PEER_VERSION = "6.46.0"
PLUGINS = HOME / "tools/plugins"
PLATFORM = f"{platform.system().lower()}_{'arm64' if platform.machine() in ('arm64', 'aarch64') else 'amd64'}"

CLI_PACKAGES = {"terraform": "terraform=1.15.5", "tofu": "opentofu=1.11.5"}
OLDEST_CLI = (1, 6)
"""The checks import with blocks."""
OTHER_PROVIDERS = ("random", "tls", "null", "time", "local", "archive", "cloudinit", "external")


@contextmanager
def installation_lock() -> Iterator[None]:
    """Checks run side by side, and would otherwise empty each other's half-installed folders."""
    HOME.mkdir(parents=True, exist_ok=True)
    with (HOME / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def install_python_packages() -> Path:
    """Returns the Python of a virtual environment that has the packages in requirements.txt."""
    requirements = Path(__file__).with_name("requirements.txt")
    environment = HOME / "emulator"
    python, installed = environment / "bin/python", environment / requirements.name
    if installed.exists() and installed.read_text() == requirements.read_text():
        return python
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked the version
        sys.exit("The emulator needs Python 3.11 or later. Install it, and put it on the PATH as python3.")
    print(f"Installing the AWS emulator into {environment}", file=sys.stderr)
    _run([sys.executable, "-m", "venv", "--clear", environment], "Install Python's venv module (python3-venv).")
    _run([python, "-m", "pip", "install", "--quiet", "-r", requirements], "Check that pip can reach its index.")
    shutil.copy(requirements, installed)
    return python


@cache
def find_cli(name: str | None) -> Path:
    """The pinned CLI if it is installed, or else one on the PATH. Failing both, installs the pinned one."""
    names = [name] if name else list(CLI_PACKAGES)
    pinned = [HOME / prefix / "bin" / each for each in names for prefix in ("tools", each)]
    on_path = [Path(found) for each in names if (found := shutil.which(each))]
    for candidate in pinned + on_path:
        if _version(candidate) >= OLDEST_CLI:
            return candidate
    wanted = f"{' or '.join(names)} {'.'.join(map(str, OLDEST_CLI))} or later"
    install(HOME / names[0], CLI_PACKAGES[names[0]], alternative=f", or put {wanted} on the PATH")
    return HOME / names[0] / "bin" / names[0]


def is_at_least(cli: Path, **oldest: tuple[int, int]) -> bool:
    """Whether the CLI is one of those named, as in `tofu=(1, 11)`, at that version or later."""
    return cli.name in oldest and _version(cli) >= oldest[cli.name]


def install_peer() -> Path:
    """Installs hashicorp/aws, with both pinned CLIs and the providers that the corpus uses."""
    if not PEER.exists():
        others = (f"terraform-provider-{name}" for name in OTHER_PROVIDERS)
        install(HOME / "tools", *CLI_PACKAGES.values(), f"terraform-provider-aws={PEER_VERSION}", *others)
        # HashiCorp ships the peer stripped, and the CLI hashes the whole file on every command.
        (built,) = PLUGINS.glob("*/hashicorp/aws/*/*/terraform-provider-aws*")
        _run(["strip", "-o", PEER.with_suffix(".new"), built], "Install binutils.")
        PEER.with_suffix(".new").rename(PEER)
    return PEER


def install(prefix: Path, *packages: str, alternative: str = "") -> None:
    """Installs packages from conda-forge."""
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        sys.exit(f"Cannot install {packages[-1]} from conda-forge. Install micromamba{alternative}.")
    print(f"Installing from conda-forge into {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    channel = ["--override-channels", "-c", "conda-forge"]
    _run([installer, "create", "-yq", "-p", prefix, *channel, *packages], f"Check the network{alternative}.")


@cache
def _version(cli: Path) -> tuple[int, ...]:
    """Empty for a CLI that does not run as the checks will run it, with an environment of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "CHECKPOINT_DISABLE": "1"}
        try:
            printed = subprocess.check_output([cli, "version", "-json"], env=environment, stderr=subprocess.DEVNULL)
            return tuple(map(int, json.loads(printed)["terraform_version"].split(".")[:2]))
        except (OSError, ValueError, KeyError, subprocess.CalledProcessError):
            return ()


def _run(command: list[str | Path], advice: str) -> None:
    try:
        subprocess.run(command, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{advice}")
