"""What the scenarios of `run protocol` share."""

from __future__ import annotations

import json
from functools import wraps
from typing import Any

from cloud import Cloud
from scenarios import Scenario, Scenarios, Skipped
from tools import is_at_least
from workspace import Workspace, expect

SCENARIOS = Scenarios()
PROVIDER = 'terraform {\n required_providers {\n aws = { source = "hashicorp/aws" }\n }\n}\nprovider "aws" {}\n'
TRUST = json.dumps(
    {
        "Version": "2012-10-17",
        "Statement": [
            {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "lambda.amazonaws.com"}}
        ],
    }
)


def scenario(check: Scenario) -> Scenario:
    """Each runs many short commands, which would spend most of their time hashing the provider."""

    @wraps(check)
    def quickly(cloud: Cloud, space: Workspace) -> None:
        space.skip_hashing()
        check(cloud, space)

    return SCENARIOS.add(quickly)


def needs(space: Workspace, **oldest: tuple[int, int]) -> None:
    if not is_at_least(space.cli, **oldest):
        raise Skipped(f"this {space.cli.name} lacks it")


def expect_equal(actual: Any, expected: Any, what: str) -> None:
    expect(actual == expected, f"{what}: expected {expected!r}, found {actual!r}")


def errors_of(space: Workspace, *command: str) -> str:
    result = space.attempt(*command)
    expect(result.code != 0, f"{command[0]} succeeded")
    return result.flat.partition("Error:")[2]
