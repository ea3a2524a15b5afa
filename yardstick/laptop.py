"""One person's machine: a home folder with a CLI configuration and a plugin cache, and projects beside it."""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

from tools import PEER_VERSION, PLATFORM, PLUGINS
from workspace import REGISTRIES, Result, Workspace, expect

LOCK = ".terraform.lock.hcl"
OLDER_VERSION = "6.20.0"


class Laptop:
    """Its mirror offers hashicorp/aws as a script that notes each launch, and then runs `peer`.

    A script also spares the CLI from hashing a gigabyte on every command.
    """

    def __init__(self, space: Workspace, name: str, peer: Path) -> None:
        self.home, self.program, self.cli = space.folder / name, space.provider, space.cli
        self.cache, self.mirror = self.home / "plugin cache", space.folder / "mirror"
        self.settings, self.temporary = self.home / ".terraformrc", self.home / "tmp"
        self.cache.mkdir(parents=True)
        self.temporary.mkdir()
        self.env = {key: value for key, value in space.env.items() if key not in ("TF_DATA_DIR", "TF_CLI_CONFIG_FILE")}
        self.env |= {"HOME": str(self.home), "TMPDIR": str(self.temporary), "TF_CLI_ARGS": "-no-color"}
        self.env["PATH"] = f"{self.cli.parent}{os.pathsep}{self.env['PATH']}"
        self.settings.write_text(
            f'plugin_cache_dir = "{self.cache}"\n'
            f'provider_installation {{\n  filesystem_mirror {{ path = "{self.mirror}" }}\n}}\n'
        )
        if not self.mirror.exists():
            self._fill_mirror(peer)

    def _fill_mirror(self, peer: Path) -> None:
        script = f'#!/bin/sh\necho >> "$HOME/launches"\nexec env $PEER_ONLY {shlex.quote(str(peer))}\n'
        (other,) = PLUGINS.glob("*/hashicorp/random")
        for registry in REGISTRIES:
            folder = self.mirror / registry / "hashicorp/aws"
            folder.mkdir(parents=True)
            shutil.copytree(other, folder.with_name("random"), copy_function=os.symlink)
            for version in (PEER_VERSION, OLDER_VERSION):
                member = zipfile.ZipInfo(f"terraform-provider-aws_v{version}_x5")
                member.external_attr = 0o100755 << 16
                with zipfile.ZipFile(folder / f"terraform-provider-aws_{version}_{PLATFORM}.zip", "w") as package:
                    package.writestr(member, script)

    def project(self, name: str, files: dict[str, str]) -> Path:
        folder = self.home / name
        for file, text in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(text.encode())
        return folder

    def run(self, folder: Path, *command: str | Path, code: int = 0) -> Result:
        started = time.monotonic()
        done = subprocess.run(
            command, cwd=folder, env=self.env, text=True, capture_output=True, timeout=600, check=False
        )
        result = Result(done.returncode, done.stdout + done.stderr, time.monotonic() - started)
        words = " ".join(map(str, command[1:]))
        expect(result.code == code, f"`{words}` exited with {result.code}, not {code}: {result.flat[-1500:]}")
        return result

    def terraform(self, folder: Path, *args: str, code: int = 0) -> Result:
        return self.run(folder, self.cli, *args, code=code)

    def tfaws(self, command: str, folder: Path, *args: str, code: int = 0) -> Result:
        """Runs from the home folder, with the project as an argument."""
        return self.run(self.home, self.program, command, folder.name, *args, code=code)

    def is_on_peer(self, folder: Path, *args: str) -> bool:
        """Runs a command, by default a plan that must be empty, and says whether it launched the peer."""
        launches = self.home / "launches"
        launches.unlink(missing_ok=True)
        self.terraform(folder, *(args or ("plan", "-detailed-exitcode")))
        return launches.exists()

    def commit_and_clone(self, folder: Path, teammate: Laptop) -> Path:
        """Commits all that git sees, under the usual .gitignore."""
        (folder / ".gitignore").write_text(".terraform/\n*.tfstate*\n.gitignore\n")
        author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        history = teammate.home / "history.git"
        git = ("git", f"--git-dir={history}", f"--work-tree={folder}", *author)
        for command in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "All")):
            self.run(folder, *git, *command)
        (folder / ".gitignore").unlink()
        teammate.run(teammate.home, "git", "clone", "-q", history, "clone")
        return teammate.home / "clone"


def snapshot(folder: Path) -> dict[str, str]:
    """Each file's mode and digest, each link's target, and each folder, by path."""

    def describe(path: Path) -> str:
        if path.is_symlink():
            return os.readlink(path)
        return f"{path.stat().st_mode:o} {hashlib.sha256(path.read_bytes()).hexdigest()}" if path.is_file() else ""

    paths = (Path(base, name) for base, folders, files in os.walk(folder) for name in folders + files)
    return {str(path.relative_to(folder)): describe(path) for path in paths}


def expect_same(before: dict[str, str], folder: Path, culprit: str, but: str | None = None) -> None:
    """`but` is a part of the paths that may differ."""
    changed = {path for path, _ in before.items() ^ snapshot(folder).items() if not (but and but in path)}
    expect(not changed, f"{culprit} changed {sorted(changed)} in {folder.name}")


def expect_words(result: Result, *words: str) -> None:
    missing = [word for word in words if word not in result.flat]
    expect(not missing, f"the output lacks {missing}: {result.flat[-1500:]}")
