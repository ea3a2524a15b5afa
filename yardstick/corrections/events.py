"""EventBridge keeps every setting of a bus, an archive and a connection, and returns no secret."""

from __future__ import annotations

from typing import Any

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, handles

MISSING = "ResourceNotFoundException"
TAKEN = "ResourceAlreadyExistsException"
ARN = "arn:aws:events:{region}:{account}"
OF_BUS = ("DeadLetterConfig", "Description", "KmsKeyIdentifier", "LogConfig")


@handles("events", "CreateEventBus", "UpdateEventBus")
def write_bus(call: Exchange) -> Document:
    name = call.input["Name"]
    if call.operation == "CreateEventBus":
        call.forward()
    arn = call.ask("DescribeEventBus", Name=name)["Arn"]
    earlier = call.store("buses").get(arn) if call.operation == "UpdateEventBus" else None
    bus = {member: call.input[member] for member in (*OF_BUS, "Tags") if member in call.input}
    kept_tags.take(bus, earlier)
    call.store("buses")[arn] = bus
    return {"EventBusArn": arn, "Arn": arn}


@handles("events", "DescribeEventBus")
def describe_bus(call: Exchange) -> Document:
    bus = {member: value for member, value in call.forward().items() if member not in OF_BUS}
    return bus | call.store("buses").get(bus["Arn"], {})


# moto takes a bus whose name has slashes for a rule.
kept_tags.serve("events", lambda call: call.store("buses"))


Kept(
    "events",
    ("ArchiveName",),
    "CreateArchive",
    MISSING,
    reads=("DescribeArchive",),
    lists=("ListArchives",),
    updates=("UpdateArchive",),
    delete="DeleteArchive",
    exists=TAKEN,
    adds={"ArchiveArn": ARN + ":archive/{ArchiveName}", "State": "ENABLED", "RetentionDays": 0},
)

Kept(
    "events",
    ("Name",),
    "CreateApiDestination",
    MISSING,
    reads=("DescribeApiDestination",),
    lists=("ListApiDestinations",),
    updates=("UpdateApiDestination",),
    delete="DeleteApiDestination",
    exists=TAKEN,
    adds={"ApiDestinationArn": ARN + ":api-destination/{Name}/{hex}", "ApiDestinationState": "ACTIVE"},
)


def as_described(value: Any) -> Any:
    """The model has no place for the other secrets."""
    if isinstance(value, list):
        return [as_described(item) for item in value]
    if not isinstance(value, dict):
        return value
    shown = {name: as_described(inner) for name, inner in value.items()}
    if shown.get("IsValueSecret"):
        shown.pop("Value", None)
    if "ResourceConfigurationArn" in shown:
        shown["ResourceAssociationArn"] = shown["ResourceConfigurationArn"].replace("configuration", "association")
    return shown


Kept(
    "events",
    ("Name",),
    "CreateConnection",
    MISSING,
    reads=("DescribeConnection",),
    lists=("ListConnections",),
    updates=("UpdateConnection",),
    delete="DeleteConnection",
    exists=TAKEN,
    adds={
        "ConnectionArn": ARN + ":connection/{Name}/{hex}",
        "ConnectionState": "AUTHORIZED",
        "SecretArn": "arn:aws:secretsmanager:{region}:{account}:secret:events!connection/{Name}/{hex}",
    },
    finish=lambda _, connection: connection.update(as_described(connection)),
)
