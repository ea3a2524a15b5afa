"""Plans with each way of signing in and each argument of the provider block, against mocks on loopback.

The peer passes the same table, with `--provider peer`. botocore checks the signature of every call.
"""

from __future__ import annotations

import re
import shutil
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from werkzeug.wrappers import Response

from cloud import Cloud
from gateway import Gateway, identity
from gateway.seen import Seen
from gateway.signatures import secret_of
from signin_cases import CASES
from signin_cases.case import PROBE, Case
from tools import PEER
from workspace import Failed, Result, Workspace, arguments, expect

ENVIRONMENT = {
    "HOME": "$DIR",
    "AWS_ACCESS_KEY_ID": "ENV",
    "AWS_SECRET_ACCESS_KEY": secret_of("ENV"),
    "AWS_ENDPOINT_URL": "$URL",
    # While it signs in, the peer takes no notice of the variable above.
    **{f"AWS_ENDPOINT_URL_{service}": "$URL" for service in ("STS", "SSO", "SSO_OIDC", "SIGNIN")},
    "AWS_EC2_METADATA_SERVICE_ENDPOINT": "$URL",
    "HTTP_PROXY": "$URL",
    "HTTPS_PROXY": "$URL",
    "TF_LOG_PROVIDER": "debug",
    "TF_LOG_PATH": "$DIR/log",
    "GOGC": "800",  # Go's programs start sooner
}
SELF_SIGNED = ("authority", "stranger", "expired")
SECRETS = re.compile(r"secret/of\+|token-[A-Z]|hush|next-refresh|p(@|%40)ss")


class Bench:
    """One working directory and one gateway, which the cases use in turn."""

    def __init__(self, space: Workspace, is_peer: bool) -> None:
        self.space, self.is_peer = space, is_peer
        self.gateway = Gateway(self._answer)
        self.home = space.folder / "home"
        self._usual = space.env | ENVIRONMENT
        self._refused: Mapping[str, int] = {}
        space.timeout_s = 120
        space.skip_hashing()

    def _answer(self, seen: Seen) -> Response:
        status = self._refused.get(seen.operation)
        if status is None or len(self._calls(seen.operation)) > 3:
            return identity.answer(seen)
        return identity.refusal("AccessDenied" if status == 403 else "Unavailable", status)

    def _filled(self, text: str) -> str:
        places = {"$URL": self.gateway.url, "$PORT": str(self.gateway.port), "$DIR": str(self.home)}
        return re.sub(r"\$(URL|PORT|DIR)", lambda found: places[found[0]], text)

    def plan(self, case: Case) -> Result:
        self.gateway.reset()
        self._refused = case.refuse
        holders = {name: getattr(self.gateway.certificates, name) for name in SELF_SIGNED}
        if case.certificate:
            self.gateway.tls = holders[case.certificate].server()

        shutil.rmtree(self.home, ignore_errors=True)
        bundles = {f"{name}.pem": holder.pem for name, holder in holders.items()}
        for name, content in {**bundles, **case.files}.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(content if isinstance(content, bytes) else self._filled(content).encode())
        configuration = f'provider "aws" {{\n{case.block}\n}}\n{case.rest}'
        (self.space.folder / "main.tf").write_text(self._filled(configuration), encoding="utf-8")
        variables = {**self._usual, **case.env}
        self.space.env = {name: self._filled(value) for name, value in variables.items() if value is not None}
        return self.space.attempt("plan")

    def check(self, case: Case, result: Result) -> None:
        expect(not self.gateway.faults, "; ".join(self.gateway.faults))
        if case.error:
            expect(result.code != 0, "the plan succeeded")
            expect(re.search(case.error, result.first_error, re.I), f"not {case.error!r}: {result.first_error}")
        else:
            expect(result.code == 0, result.first_error)
        expect(re.search(case.shows, result.flat, re.I), f"the plan does not show {case.shows!r}: {result.flat}")

        for operation, wanted in {**case.calls, **({PROBE: case.probe} if case.probe else {})}.items():
            self._check_call(operation, wanted)
        for operation, allowed in case.counts.items():
            count = len(self._calls(operation))
            expect(count in allowed, f"{operation} was called {count} times")
        for name, pattern in case.saved.items():
            expect(re.search(pattern, (self.home / name).read_text(), re.S), f"{name} was not rewritten")
        if not self.is_peer:
            leak = SECRETS.search(result.output + (self.home / "log").read_text())
            expect(not leak, f"the output or the log holds a secret: {leak}")

    def _calls(self, operation: str) -> list[Seen]:
        return [seen for seen in self.gateway.seen if seen.operation == operation]

    def _check_call(self, operation: str, wanted: Mapping[str, object]) -> None:
        """A list is of parts that the value must hold."""
        expect(self._calls(operation), f"{operation} was not called")
        last = self._calls(operation)[-1]
        facts = vars(last) | vars(last.route) | last.parameters
        for name, value in wanted.items():
            found = facts.get(name, last.headers.get(name))
            if isinstance(value, list):
                holds = all(part in str(found) for part in value)
            else:
                holds = found == (self._filled(value) if isinstance(value, str) else value)
            expect(holds, f"{operation} has {name} = {found!r}, not {value!r}")

    def run(self, case: Case) -> str:
        """Returns a remark, if there is one."""
        result = self.plan(case)
        if not (self.is_peer and case.peer_differs):
            self.check(case, result)
            return ""
        try:
            self.check(case, result)
        except Failed:
            return f"(the peer differs: {case.peer_differs})"
        raise Failed("the peer was thought to differ, and does not")


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", metavar="case", help="default: all of signin_cases/")
    parser.add_argument("--calls", action="store_true", help="list each case's calls")
    options = parser.parse_args()
    if unknown := set(options.names) - {case.name for case in CASES}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    cases = [case for case in CASES if case.name in options.names or not options.names]

    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Workspace(Cloud(), Path(folder), options.provider, options.cli), options.provider == PEER)
        for case in cases:
            try:
                print("ok  ", case.name, bench.run(case), flush=True)
            except Failed as failure:
                failed += 1
                print(f"FAIL {case.name}: {failure}", flush=True)
            if options.calls:
                print("       calls:", ", ".join(seen.operation for seen in bench.gateway.seen))
    print(f"{len(cases) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
