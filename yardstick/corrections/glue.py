"""Glue's schema registry. moto's has no tags, and drops updates."""

from __future__ import annotations

from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles


class ByNestedId(Kept):
    """Glue names an object in a structure, by its ARN or by its names."""

    def _given(self, call: Exchange) -> Document:
        given = call.input | call.input.get("RegistryId", {}) | call.input.get("SchemaId", {})
        arn = f"arn:aws:glue:{call.region}:{ACCOUNT}"
        if "SchemaArn" not in given and not call.operation.startswith("List"):
            given.setdefault("RegistryArn", f"{arn}:registry/{given.get('RegistryName', 'default-registry')}")
            given["RegistryName"] = given["RegistryArn"].rpartition("/")[2]
        if "SchemaName" in given:
            given["SchemaArn"] = f"{arn}:schema/{given['RegistryName']}/{given['SchemaName']}"
        return given


ByNestedId(
    "glue",
    ("RegistryArn",),
    "CreateRegistry",
    "EntityNotFoundException",
    reads=("GetRegistry",),
    lists=("ListRegistries",),
    updates=("UpdateRegistry",),
    delete="DeleteRegistry",
    exists="AlreadyExistsException",
    adds={"Status": "AVAILABLE"},
    tagged_by="RegistryArn",
)


def _count_versions(call: Exchange, schema: Document) -> None:
    if "SchemaDefinition" in call.input:
        schema["LatestSchemaVersion"] = schema["VersionNumber"] = schema["NextSchemaVersion"]
        schema["NextSchemaVersion"] += 1
        schema["SchemaVersionId"] = f"00000000-0000-0000-0000-{schema['VersionNumber']:012}"


ByNestedId(
    "glue",
    ("SchemaArn",),
    "CreateSchema",
    "EntityNotFoundException",
    reads=("GetSchema", "GetSchemaVersion"),
    lists=("ListSchemas",),
    updates=("UpdateSchema", "RegisterSchemaVersion"),
    delete="DeleteSchema",
    exists="AlreadyExistsException",
    adds={"NextSchemaVersion": 1, "SchemaCheckpoint": 1, "SchemaStatus": "AVAILABLE", "Status": "AVAILABLE"},
    tagged_by="SchemaArn",
    finish=_count_versions,
)


@handles("glue", "UpdateSchema")
def needs_version(call: Exchange) -> None:
    if "Compatibility" in call.input and "SchemaVersionNumber" not in call.input:
        raise Refusal("InvalidInputException", "SchemaVersionNumber is required to update the compatibility")
