"""Installs earlier releases of the peer, and prints their paths, oldest first."""

from __future__ import annotations

import argparse
from pathlib import Path

from tools import HOME, install

SAMPLED = ("2.70.0", "3.74.1", "4.66.1", "5.100.0", "6.0.0", "6.14.1")
"""Attributes go with each major version, and identities changed early in version 6. Older ones lack TLS 1.3."""


def installed(package: str, version: str) -> Path:
    prefix = HOME / "old" / f"{package}-{version}"
    if not prefix.exists():
        install(prefix, "--no-deps", f"{package}={version}")
    return next(file for file in prefix.rglob(f"{package}*") if file.is_file() and file.stat().st_size > 1e7)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(*(installed("terraform-provider-aws", release) for release in SAMPLED), sep="\n")
