"""What moto's Kinesis lacks: a stream's limit on records, and consumers that have tags."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles


def _name(call: Exchange) -> str:
    return str(call.input.get("StreamName") or call.input["StreamARN"].rpartition("/")[2])


@handles("kinesis", "CreateStream")
def create(call: Exchange) -> None:
    call.forward()
    call.store("record sizes")[_name(call)] = call.input.get("MaxRecordSizeInKiB", 1024)
    if tags := call.input.get("Tags"):
        call.ask("AddTagsToStream", StreamName=_name(call), Tags=tags)


@handles("kinesis", "UpdateMaxRecordSize")
def limit_records(call: Exchange) -> Document:
    call.ask("DescribeStreamSummary", StreamName=_name(call))
    call.store("record sizes")[_name(call)] = call.input["MaxRecordSizeInKiB"]
    return {}


@handles("kinesis", "DescribeStreamSummary")
def describe(call: Exchange) -> Document:
    reply = call.forward()
    reply["StreamDescriptionSummary"]["MaxRecordSizeInKiB"] = call.store("record sizes").get(_name(call), 1024)
    return reply


@handles("kinesis", "StartStreamEncryption", "StopStreamEncryption")
def by_either_name(call: Exchange) -> Document:
    return call.forward(call.input | {"StreamName": _name(call)})


@handles("kinesis", "DescribeLimits")
def limits(call: Exchange) -> Document:
    return {"ShardLimit": 500, "OpenShardCount": 0, "OnDemandStreamCount": 0, "OnDemandStreamCountLimit": 50}


CONSUMERS = Kept(
    "kinesis",
    ("ConsumerARN",),
    "RegisterStreamConsumer",
    "ResourceNotFoundException",
    reads=("DescribeStreamConsumer",),
    lists=("ListStreamConsumers",),
    delete="DeregisterStreamConsumer",
    exists="ResourceInUseException",
    adds={
        "ConsumerARN": "{StreamARN}/consumer/{ConsumerName}:1700000000",
        "ConsumerCreationTimestamp": "{now}",
        "ConsumerStatus": "ACTIVE",
    },
    tagged_by="ConsumerARN",
)


@handles("kinesis", "DescribeStreamConsumer")
def consumer_by_name(call: Exchange) -> Document | None:
    if "ConsumerARN" in call.input:
        return None
    for consumer in CONSUMERS.matching(call):
        return {"ConsumerDescription": consumer}
    raise Refusal("ResourceNotFoundException", f"Consumer {call.input['ConsumerName']} not found")
