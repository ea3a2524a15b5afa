"""Firehose's delivery streams. moto describes a destination in the form of its create, and cannot update most."""

from __future__ import annotations

from typing import Any

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

DESCRIBED_AS = {
    "S3BackupConfiguration": "S3BackupDescription",
    "S3BackupUpdate": "S3BackupDescription",
    "S3Configuration": "S3DestinationDescription",
    "S3Update": "S3DestinationDescription",
    "VpcConfiguration": "VpcConfigurationDescription",
}
LOGGED = {"S3BackupDescription", "S3DestinationDescription"}
MERGED = {*LOGGED, "EndpointConfiguration"}
"""An update replaces any other structure whole."""


def _merge(held: Document, given: Document) -> Document:
    merged = dict(held)
    for member, value in given.items():
        name = DESCRIBED_AS.get(member, member)
        merged[name] = _merge(held.get(name, {}), value) if name in MERGED else value
    for name in LOGGED & set(merged):
        merged[name].setdefault("CloudWatchLoggingOptions", {"Enabled": False})
    return merged


def _describe_destination(call: Exchange, stream: Document) -> None:
    member = next(name for name in call.input if name.endswith(("DestinationConfiguration", "DestinationUpdate")))
    name = f"{member.rpartition('Destination')[0]}DestinationDescription"
    (held,) = stream["Destinations"]
    destination = _merge(held.get(name, {"CloudWatchLoggingOptions": {"Enabled": False}}), call.input[member])
    if network := destination.get("VpcConfigurationDescription"):
        network["VpcId"] = "vpc-12345678"
    if schema := destination.get("DataFormatConversionConfiguration", {}).get("SchemaConfiguration"):
        schema.update({"CatalogId": "123456789012", "Region": call.region} | schema)
    for processor in destination.get("ProcessingConfiguration", {}).get("Processors", ()):
        _add_default_parameters(processor, destination.get("RoleARN"))
    stream["Destinations"] = [held | {name: destination}]
    stream["VersionId"] = str(int(stream["VersionId"]) + 1)


def _add_default_parameters(processor: Document, role: str | None) -> None:
    defaults: dict[str, Any] = {"NumberOfRetries": "3", "RoleArn": role} if processor["Type"] == "Lambda" else {}
    given = {parameter["ParameterName"] for parameter in processor.get("Parameters", ())}
    for name, value in defaults.items():
        if value and name not in given:
            processor.setdefault("Parameters", []).append({"ParameterName": name, "ParameterValue": value})


def _finish(call: Exchange, stream: Document) -> None:
    if call.input.get("CurrentDeliveryStreamVersionId", stream["VersionId"]) != stream["VersionId"]:
        raise Refusal("ConcurrentModificationException", "Cannot update: the version is not the current one")
    if call.operation in ("CreateDeliveryStream", "UpdateDestination"):
        _describe_destination(call, stream)
    if key := stream.pop("DeliveryStreamEncryptionConfigurationInput", None):
        stream["DeliveryStreamEncryptionConfiguration"] = key | {"Status": "ENABLED"}
    if call.operation == "StopDeliveryStreamEncryption":
        stream["DeliveryStreamEncryptionConfiguration"] = {"Status": "DISABLED"}
    for kind in ("KinesisStream", "MSK"):
        if source := stream.get(f"{kind}SourceConfiguration"):
            stream["Source"] = {f"{kind}SourceDescription": source}


STREAMS = Kept(
    "firehose",
    ("DeliveryStreamName",),
    "CreateDeliveryStream",
    "ResourceNotFoundException",
    reads=("DescribeDeliveryStream",),
    lists=("ListDeliveryStreams",),
    updates=("UpdateDestination", "StartDeliveryStreamEncryption", "StopDeliveryStreamEncryption"),
    delete="DeleteDeliveryStream",
    exists="ResourceInUseException",
    adds={
        "DeliveryStreamARN": "arn:aws:firehose:{region}:{account}:deliverystream/{DeliveryStreamName}",
        "DeliveryStreamEncryptionConfiguration": {"Status": "DISABLED"},
        "DeliveryStreamStatus": "ACTIVE",
        "Destinations": [{"DestinationId": "destinationId-000000000001"}],
        "VersionId": "0",
    },
    tagged_by="DeliveryStreamARN",
    finish=_finish,
)


@handles("firehose", "TagDeliveryStream", "UntagDeliveryStream", "ListTagsForDeliveryStream")
def tags(call: Exchange) -> Document:
    held = kept_tags.of(STREAMS.find(call))
    held.update(kept_tags.of(call.input))
    for key in call.input.get("TagKeys", ()):
        held.pop(key, None)
    return {"Tags": [{"Key": key, "Value": value} for key, value in held.items()], "HasMoreTags": False}
