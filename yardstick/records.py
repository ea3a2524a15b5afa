"""Keeps each passing parity result with the commit that it holds for, and tells which results a change outdates."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from examples import is_example
from workspace import expect, text_of

FOLDER = Path(__file__).with_name("records")
SERVICES = Path(__file__).parent.parent / "crates/services/src"
HEADING = re.compile(r"# Passed at (?P<commit>\w+), under \w+(?:, in (?P<seconds>\d+) s)?")
USUAL_S = 300


def commit() -> str:
    """The checked-out commit. A result would not hold for it if the tree had changed since."""
    edited = _git("status", "--porcelain", "--", "../crates", ".", ":!records").stdout
    expect(not edited, f"commit these first, so that the result holds for a commit:\n{edited}")
    return _git("rev-parse", "--short", "HEAD").stdout.strip()


def keep(case: Path, at: str, cli: Path, seconds: float, exercised: set[str]) -> None:
    """A module's example proves no argument, so only its passing is kept."""
    lines = [
        f"# Passed at {at}, under {cli.name}, in {seconds:.0f} s.",
        *([] if is_example(case) else sorted(exercised)),
    ]
    _file(case).parent.mkdir(parents=True, exist_ok=True)
    _file(case).write_text("".join(f"{line}\n" for line in lines))


def exercised() -> list[str]:
    return [line for file in FOLDER.glob("*.txt") for line in file.read_text().splitlines()[1:]]


def touched(cases: list[Path], budget_s: float) -> list[Path]:
    """The cases whose folders, or whose types' folders, have changed since they passed.

    Those whose own folders changed come first. Any that would overrun the budget is named, and left out.
    """
    chosen = []
    for case in sorted(cases, key=lambda case: not _has_changed(case, [case])):
        if not _has_changed(case, [case, *_sources(case)]):
            continue
        heading = _heading(case)
        seconds = int((heading and heading["seconds"]) or USUAL_S)
        if seconds <= budget_s:
            chosen.append(case)
            budget_s -= seconds
        else:
            print("left", case.name, "has changed since it passed, and does not fit the budget", flush=True)
    return chosen


def _has_changed(case: Path, folders: list[Path]) -> bool:
    heading = _heading(case)
    return not heading or _git("diff", "--quiet", heading["commit"], "--", *map(str, folders)).returncode != 0


def _sources(case: Path) -> list[Path]:
    """The folder of each list of types that names one which the case uses."""
    used = set(re.findall(r'^(?:resource|data|ephemeral) ("aws_\w+")', text_of(case), re.MULTILINE))
    return [file.parent for file in SERVICES.rglob("mod.rs") if any(name in file.read_text() for name in used)]


def _heading(case: Path) -> re.Match[str] | None:
    return HEADING.match(_file(case).read_text()) if _file(case).exists() else None


def _file(case: Path) -> Path:
    module = case.parts[-3].removeprefix("terraform-aws-")
    return FOLDER / (f"examples/{module}-{case.name}.txt" if is_example(case) else f"{case.name}.txt")


def _git(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], cwd=FOLDER.parent, capture_output=True, text=True, check=False)
