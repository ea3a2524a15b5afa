"""Takes each case through its whole life, with no peer, several cases side by side.

  applies    the case and each of its edits apply, and the plan after each is empty
  imports    every object, imported into a new state by its id and by its identity, reads as it is stored
  lists      `terraform query` finds every object of a type that has a list
  destroys   a destroy leaves the emulator as it was
A case that uses a type which is not implemented is skipped, and says so.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from cloud import Cloud
from coverage import implemented
from discovery import unlisted
from inventory import inventory
from parity import CASES, differences, import_block, unsettled
from tools import find_cli
from type_facts import facts_of, identity_of
from workspace import Failed, Workspace, arguments, edits, prepare, stage, text_of


def runnable(options: argparse.Namespace) -> tuple[list[Path], int]:
    """The chosen cases whose types are all implemented, and how many others there are."""
    find_cli(options.cli)  # installs it once, before the cases need it
    have, chosen, cases = implemented(options.provider), options.cases or sorted(CASES.iterdir()), []
    for case in chosen:
        used = set(re.findall(r'^(resource|data|ephemeral) "(aws_\w+)"', text_of(case), re.MULTILINE))
        if missing := sorted(name for _, name in used - have):
            print("skip", case.name, "needs", ", ".join(missing), flush=True)
        else:
            cases.append(case)
    return cases, len(chosen) - len(cases)


def life(cloud: Cloud, space: Workspace) -> Iterator[str]:
    prepare(cloud, space.folder)
    before = inventory(cloud, space)
    for number, step in enumerate(edits(space.folder)):
        applied = space.apply(*step)
        if "does not show a change" in applied.flat:
            warning = applied.flat.partition("does not show a change")[2]
            yield f"step {number}: a change did not read back: {warning[:400]}"
        yield from (f"step {number}: plans {item}" for item in sorted(unsettled(space.plan(*step))))
        if number == 0:
            yield from imports(space, "id")
            yield from imports(space, "identity")
            yield from unlisted(space)
    space.destroy(*step)
    yield from (f"destroys: leaves {item}" for item in sorted(inventory(cloud, space) - before))


def imports(space: Workspace, key: str) -> Iterator[str]:
    """Older CLIs store no identities, and so import nothing by one."""
    state, blocks = space.folder / "terraform.tfstate", space.folder / "yardstick-imports.tf"
    kept = state.read_text()
    managed = [resource for resource in json.loads(kept)["resources"] if resource["mode"] == "managed"]
    keys = [
        (resource, each, import_key(resource["type"], each, key))
        for resource in managed
        for each in resource["instances"]
    ]
    if not any(value for *_, value in keys):
        return
    stored = space.plan().refreshed
    blocks.write_text("".join(import_block(resource, each, key, value) for resource, each, value in keys if value))
    state.unlink()
    changes = space.plan().json["resource_changes"]
    state.write_text(kept)
    blocks.unlink()
    for change in changes:
        if "importing" in change["change"]:
            for line in differences(
                without_zeros(stored[change["address"]]), without_zeros(change["change"]["before"])
            ):
                path = re.sub(r"\[\d+\]", "", line.partition(":")[0])
                excused = ["timeouts", "*client_secret", *facts_of(change["type"]).get("unimportable", ())]
                if not any(fnmatchcase(path, pattern) for pattern in excused):
                    difference = line.replace(": peer ", ": stored ").replace(", ours ", ", imported ")
                    yield f"imports by {key}: {change['address']}.{difference}"


def without_zeros(value: Any) -> Any:
    """A default of false that does not apply to an object is stored on a create, and is null after an import."""
    if isinstance(value, dict):
        return {key: without_zeros(inner) for key, inner in value.items()}
    return [without_zeros(item) for item in value] if isinstance(value, list) else value or None


@dataclass
class Part:
    """An attribute in the form of an import id. `{name:_}` puts `_` before each of its values, or a flag's name."""

    name: str
    value: Any

    def __getitem__(self, key: Any) -> Part:
        return Part(self.name, self.value[key])

    def __format__(self, prefix: str) -> str:
        if not prefix:
            return "" if self.value is None else self.value if isinstance(self.value, str) else json.dumps(self.value)
        values = self.value if isinstance(self.value, list) else [self.name if self.value is True else self.value]
        return "".join(f"{prefix}{value}" for value in values if value)


def import_key(type_name: str, instance: dict[str, Any], key: str) -> Any:
    if key == "identity":
        return identity_of(type_name, instance)
    attributes, form = instance["attributes"], facts_of(type_name).get("import_id", "{id}")
    parts = {name: Part(name, value) for name, value in attributes.items()}
    return form and "@".join(filter(None, (form.format(**parts), attributes.get("region"))))


def check(provider: Path, cli: str | None, case: Path) -> list[str]:
    faults: list[str] = []
    cloud = Cloud()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            faults.extend(life(cloud, Workspace(cloud, stage(case, Path(scratch)), provider, cli)))
        except Failed as failure:
            faults.append(str(failure))
    return faults


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("cases", nargs="*", type=lambda name: Path(name).resolve(), help="default: all of cases/")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="cases at a time (default: %(default)s)")
    options = parser.parse_args()
    cases, skipped = runnable(options)
    failed = 0
    # moto keeps its account in the process, so cases that run together need a process each.
    with ProcessPoolExecutor(options.jobs) as pool:
        for case, faults in zip(cases, pool.map(partial(check, options.provider, options.cli), cases), strict=True):
            failed += bool(faults)
            print("FAIL" if faults else "ok  ", case.name, *(f"\n       {line}" for line in faults[:40]), flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed, {skipped} skipped")
    return int(failed > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failed as failure:
        sys.exit(str(failure))
