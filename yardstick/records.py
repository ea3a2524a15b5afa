"""Keeps each passing parity result with the commit that it holds for."""

from __future__ import annotations

import subprocess
from pathlib import Path

from workspace import expect

FOLDER = Path(__file__).with_name("records")


def commit() -> str:
    """The checked-out commit. A result would not hold for it if the tree had changed since."""
    edited = _git("status", "--porcelain", "--", "../crates", ".", ":!records")
    expect(not edited, f"commit these first, so that the result holds for a commit:\n{edited}")
    return _git("rev-parse", "--short", "HEAD")


def _git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=FOLDER.parent, capture_output=True, text=True).stdout.strip()


def keep(case: Path, at: str, cli: str, exercised: set[str]) -> None:
    """A module's example proves no argument, so only its passing is kept."""
    is_example = case.parent.name == "examples"
    name = f"examples/{case.parts[-3].removeprefix('terraform-aws-')}-{case.name}" if is_example else case.name
    lines = [f"# Passed at {at}, under {Path(cli).name}.", *([] if is_example else sorted(exercised))]
    file = FOLDER / f"{name}.txt"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{line}\n" for line in lines))


def exercised() -> list[str]:
    return [line for file in FOLDER.glob("*.txt") for line in file.read_text().splitlines()[1:]]
