"""Runs each case under each kind of trouble, seeded, with no peer.

  deleted      one object is deleted by hand before a plan, with whatever depends on it
  missing      every new object is found once, then is missing for some seconds
  stale        reads are stale for some seconds after each write
  lost         the reply to one write is lost
  denied       one call is denied
  interrupted  the run is interrupted at one call
The missing and the stale must not fail an apply. After any trouble, one more apply ends with an empty plan,
and a destroy leaves the emulator as it was, but for a twin that a warning announced.

Terraform replaces an object whose create failed, which deletion protection would stop. So a case turns
that on by a variable named `protected`, which is false here. So it does with whatever else a new object could not
take, such as a template's second version. An object that AWS cannot make twice is untainted, and never deleted.
"""

from __future__ import annotations

import itertools
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from werkzeug.wrappers import Response

from calls import Call, Fault, Forward, error
from cloud import Cloud
from inventory import inventory
from lag import new_objects_go_missing, reads_are_stale
from parity import unsettled
from quick import runnable
from type_facts import facts_of
from workspace import Failed, Result, Workspace, arguments, edits, expect, prepare, stage

AT_ONE_CALL = ("lost", "denied", "interrupted")
TROUBLES = ("deleted", "missing", "stale", *AT_ONE_CALL)
Command = tuple[str, ...]


def kind_of(call: Call) -> str:
    """The operation, less any id in a REST path, so that it is the same from one run to the next."""
    return f"{call.service} {re.sub(r'/[^/]*[0-9][^/]*', '/*', call.operation)}"


def _is_irreplaceable(type_name: str) -> bool:
    return bool(facts_of(type_name).get("irreplaceable"))


class Sweep:
    """One case. A phase is its first apply, an edit, or its destroy."""

    def __init__(self, cloud: Cloud, space: Workspace, seed: int) -> None:
        self.cloud, self.space, self.seed = cloud, space, seed
        self.steps = edits(space.folder)
        self.phases = [*(("apply", "-auto-approve", *step) for step in self.steps)]
        self.phases.append(("destroy", "-auto-approve", *self.steps[-1]))
        self.detail = ""
        self._calls: list[tuple[int, Call]] = []
        self._twins = 0
        self._process: subprocess.Popen[str] | None = None
        space.env["TF_VAR_protected"] = "false"

    def run(self, trouble: str) -> None:
        if trouble in AT_ONE_CALL and not self._calls:
            self.run("deleted")
        (self.space.folder / "terraform.tfstate").unlink(missing_ok=True)
        prepare(self.cloud, self.space.folder)
        before = inventory(self.cloud, self.space)
        self._twins, self.detail = 0, ""
        getattr(self, trouble)(random.Random(f"{self.seed} {self.space.folder.name} {trouble}"))
        left = inventory(self.cloud, self.space) - before
        expect(len(left) <= self._twins, f"the destroy leaves {sorted(left)}")

    def deleted(self, chance: random.Random) -> None:
        """Also learns which calls the case makes, for the troubles that strike one."""
        self._calls, state = [], self.space.folder / "terraform.tfstate"
        for phase, command in enumerate(self.phases):
            self.cloud.calls.clear()
            self.space.run(*command)
            self._calls += [(phase, call) for call in self.cloud.calls]
            if phase == len(self.steps) - 1:
                step, kept = self.steps[phase], state.read_text()
                self.detail = chance.choice(self._managed(step))
                self.space.destroy(f"-target={self.detail}", *step)
                state.write_text(kept)
                self._recover(phase)

    def missing(self, _: random.Random) -> None:
        known: set[str] = set()
        self._throughout(lambda: new_objects_go_missing(known))

    def stale(self, _: random.Random) -> None:
        self._throughout(reads_are_stale)

    def lost(self, chance: random.Random) -> None:
        def lose(call: Call, forward: Forward) -> Response:
            forward()
            return error(call, "ServiceUnavailable", "injected", 503)

        self._at_one_call(chance, lose, lambda call: not call.is_read)

    def denied(self, chance: random.Random) -> None:
        self._at_one_call(chance, lambda call, _: error(call, "AccessDenied", "injected", 403))

    def interrupted(self, chance: random.Random) -> None:
        def interrupt(_: Call, forward: Forward) -> Response:
            if self._process:
                self._process.send_signal(signal.SIGINT)
            time.sleep(0.5)  # for the CLI to pass it on before the reply arrives
            return forward()

        self._at_one_call(chance, interrupt, lambda call: not call.is_read)

    def _managed(self, step: Command) -> list[str]:
        changes = self.space.plan(*step).json["resource_changes"]
        managed = [change for change in changes if change["mode"] == "managed"]
        return sorted(change["address"] for change in managed if not _is_irreplaceable(change["type"]))

    def _throughout(self, make_fault: Callable[[], Fault]) -> None:
        for phase, command in enumerate(self.phases):
            result = self._attempt(command, make_fault())
            expect(result.code == 0, f"{command[0]}: {result.first_error}")
            if phase < len(self.steps):
                self._recover(phase)

    def _at_one_call(self, chance: random.Random, strike: Fault, may_be: Callable[[Call], bool] = bool) -> None:
        made = [(phase, kind_of(call)) for phase, call in self._calls if may_be(call)]
        chosen = struck_phase, kind = chance.choice(sorted(set(made)))
        occurrence, seen = chance.randrange(made.count(chosen)), itertools.count()
        self.detail = f"{kind} #{occurrence + 1} in phase {struck_phase}"

        def fault(call: Call, forward: Forward) -> Response:
            return strike(call, forward) if kind_of(call) == kind and next(seen) == occurrence else forward()

        for command in self.phases[:struck_phase]:
            self.space.run(*command)
        self._attempt(self.phases[struck_phase], fault)
        recovered = min(struck_phase, len(self.steps) - 1)
        self._recover(recovered)
        for command in self.phases[recovered + 1 :]:
            self.space.run(*command)

    def _attempt(self, command: Command, fault: Fault) -> Result:
        self.cloud.fault = fault
        self._process = self.space.start(*command)
        result = self.space.finish(self._process)
        self.cloud.fault = None
        self._twins += result.flat.count("may have a twin")
        return result

    def _recover(self, phase: int) -> None:
        state = self.space.folder / "terraform.tfstate"
        for resource in json.loads(state.read_text())["resources"] if state.exists() else ():
            if _is_irreplaceable(resource["type"]) and any("status" in each for each in resource["instances"]):
                self.space.run("untaint", f"{resource['type']}.{resource['name']}")
        self.space.apply(*self.steps[phase])
        changes = unsettled(self.space.plan(*self.steps[phase]))
        expect(not changes, f"after one more apply, the plan has {sorted(changes)}")


def sweep(provider: Path, cli: str | None, seed: int, troubles: list[str], case: Path) -> list[bool]:
    cloud = Cloud()
    with tempfile.TemporaryDirectory() as scratch:
        each = Sweep(cloud, Workspace(cloud, stage(case, Path(scratch)), provider, cli), seed)
        return list(outcomes(each, case.name, troubles))


def outcomes(each: Sweep, name: str, troubles: list[str]) -> Iterator[bool]:
    for trouble in troubles:
        try:
            each.run(trouble)
            print(f"ok   {name} {trouble} {each.detail}", flush=True)
            yield True
        except Failed as failure:
            print(f"FAIL {name} {trouble} {each.detail}: {failure}", flush=True)
            yield False


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("cases", nargs="*", type=lambda name: Path(name).resolve(), help="default: all of cases/")
    parser.add_argument("--trouble", action="append", choices=TROUBLES, help="default: all; can be repeated")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, help="run only this many cases, chosen by the seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="cases at a time (default: %(default)s)")
    options = parser.parse_args()
    cases, _ = runnable(options)
    if options.sample:
        cases = random.Random(options.seed).sample(cases, min(options.sample, len(cases)))
    one_case = partial(sweep, options.provider, options.cli, options.seed, options.trouble or list(TROUBLES))
    with ProcessPoolExecutor(options.jobs) as pool:
        passed = list(itertools.chain.from_iterable(pool.map(one_case, cases)))
    print(f"{passed.count(True)} passed, {passed.count(False)} failed")
    return int(not all(passed))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failed as failure:
        sys.exit(str(failure))
