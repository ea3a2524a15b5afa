"""Step Functions' state machines with their versions and aliases, and activities. moto lacks most of this."""

from __future__ import annotations

import json
import secrets

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:states:{region}:{account}"
OWNED_KEY = {"type": "AWS_OWNED_KEY"}


def _publish(call: Exchange, machine: Document) -> None:
    machine["loggingConfiguration"] = {"level": "OFF", "includeExecutionData": False} | machine["loggingConfiguration"]
    machine["tracingConfiguration"] = {"enabled": False} | machine["tracingConfiguration"]
    if call.operation == "UpdateStateMachine":
        machine["revisionId"] = secrets.token_hex(8)
    if machine.pop("publish", False):
        machine["stateMachineVersionArn"] = f"{machine['stateMachineArn']}:{len(machine['versions']) + 1}"
        version = {name: machine[name] for name in ("stateMachineVersionArn", "creationDate")}
        machine["versions"] = [version, *machine["versions"]]


MACHINES = Kept(
    "stepfunctions",
    ("stateMachineArn",),
    "CreateStateMachine",
    "StateMachineDoesNotExist",
    reads=("DescribeStateMachine",),
    lists=("ListStateMachines",),
    updates=("UpdateStateMachine",),
    delete="DeleteStateMachine",
    exists="StateMachineAlreadyExists",
    adds={
        "stateMachineArn": ARN + ":stateMachine:{name}",
        "creationDate": "{now}",
        "updateDate": "{now}",
        "encryptionConfiguration": OWNED_KEY,
        "loggingConfiguration": {},
        "status": "ACTIVE",
        "tracingConfiguration": {},
        "type": "STANDARD",
        "versions": [],
    },
    tagged_by="stateMachineArn",
    finish=_publish,
)

Kept(
    "stepfunctions",
    ("activityArn",),
    "CreateActivity",
    "ActivityDoesNotExist",
    reads=("DescribeActivity",),
    lists=("ListActivities",),
    delete="DeleteActivity",
    adds={"activityArn": ARN + ":activity:{name}", "creationDate": "{now}", "encryptionConfiguration": OWNED_KEY},
    tagged_by="activityArn",
)


def _name_alias(call: Exchange, alias: Document) -> None:
    alias["stateMachineArn"] = alias["routingConfiguration"][0]["stateMachineVersionArn"].rpartition(":")[0]
    alias["stateMachineAliasArn"] = f"{alias['stateMachineArn']}:{alias['name']}"


Kept(
    "stepfunctions",
    ("stateMachineAliasArn",),
    "CreateStateMachineAlias",
    "ResourceNotFound",
    reads=("DescribeStateMachineAlias",),
    lists=("ListStateMachineAliases",),
    updates=("UpdateStateMachineAlias",),
    delete="DeleteStateMachineAlias",
    adds={"creationDate": "{now}"},
    finish=_name_alias,
)


@handles("stepfunctions", "ListStateMachineVersions")
def list_versions(call: Exchange) -> Document:
    return {"stateMachineVersions": MACHINES.find(call)["versions"]}


@handles("stepfunctions", "ValidateStateMachineDefinition")
def validate(call: Exchange) -> Document:
    try:
        is_valid = {"StartAt", "States"} <= set(json.loads(call.input["definition"]))
    except (TypeError, ValueError):
        is_valid = False
    fault = {"severity": "ERROR", "code": "SCHEMA_VALIDATION_FAILED", "message": "StartAt and States are required"}
    return {"result": "OK" if is_valid else "FAIL", "diagnostics": [] if is_valid else [fault]}


@handles("stepfunctions", "StartExecution")
def start_execution(call: Exchange) -> Document:
    machine = MACHINES.find(call)
    name = call.input.get("name", secrets.token_hex(8))
    arn = call.arn("states", f"execution:{machine['name']}:{name}")
    if call.store("executions").setdefault(arn, call.input) != call.input:
        raise Refusal("ExecutionAlreadyExists", f"Execution Already Exists: '{arn}'")
    return {"executionArn": arn, "startDate": machine["creationDate"]}
