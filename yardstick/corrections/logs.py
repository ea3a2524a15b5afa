"""CloudWatch Logs: what moto lacks or keeps only in part."""

from __future__ import annotations

from contextlib import suppress

from .kept import Kept, Parent, remember
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

MISSING = "ResourceNotFoundException"
GROUP = Parent("logGroupName", "DescribeLogStreams", "DeleteLogGroup")
ARN = "arn:aws:logs:{region}:{account}:"
DESTINATION_TYPES = {"firehose": "FH", "logs": "CWL", "s3": "S3"}

remember(
    "logs",
    "logGroupName",
    ("deletionProtectionEnabled", "kmsKeyId", "logGroupClass"),
    ("CreateLogGroup",),
    {"DescribeLogGroups": "logGroups"},
)


@handles("logs", "AssociateKmsKey", "DisassociateKmsKey", "PutLogGroupDeletionProtection")
def change_group(call: Exchange) -> Document:
    name = call.input.get("logGroupName") or call.input["logGroupIdentifier"].rpartition(":")[2]
    call.ask(GROUP.read, logGroupName=name)
    member = "kmsKeyId" if "Kms" in call.operation else "deletionProtectionEnabled"
    call.store("log group changes").setdefault(name, {})[member] = call.input.get(member)
    return {}


@handles("logs", "DeleteLogGroup")
def forget_changes(call: Exchange) -> None:
    call.forward()
    call.store("log group changes").pop(call.input["logGroupName"], None)


@handles("logs", "DescribeLogGroups")
def describe_groups(call: Exchange) -> Document:
    reply = call.forward()
    for group in reply["logGroups"]:
        group.update({"logGroupClass": "STANDARD", "deletionProtectionEnabled": False} | group)
        group.update(call.store("log group changes").get(group["logGroupName"], {}))
        if group["logGroupClass"] == "DELIVERY":
            group["retentionInDays"] = 2
    return reply


@handles("logs", "DeleteLogGroup")
def delete_group(call: Exchange) -> None:
    name = call.input["logGroupName"]
    groups = call.ask("DescribeLogGroups", logGroupNamePrefix=name)["logGroups"]
    if any(group["logGroupName"] == name and group["deletionProtectionEnabled"] for group in groups):
        raise Refusal("ValidationException", "Cannot delete log group with deletion protection enabled")
    call.store("log group changes").pop(name, None)


for kind in ("MetricFilter", "SubscriptionFilter"):
    Kept(
        "logs",
        ("logGroupName", "filterName"),
        f"Put{kind}",
        MISSING,
        lists=(f"Describe{kind}s",),
        delete=f"Delete{kind}",
        adds={"applyOnTransformedLogs": False, "distribution": "ByLogStream"},
        parent=GROUP,
    )

Kept(
    "logs",
    ("policyType", "policyName"),
    "PutAccountPolicy",
    MISSING,
    lists=("DescribeAccountPolicies",),
    delete="DeleteAccountPolicy",
    adds={"scope": "ALL", "accountId": ACCOUNT},
)

Kept(
    "logs",
    ("logGroupName",),
    "PutDataProtectionPolicy",
    MISSING,
    reads=("GetDataProtectionPolicy",),
    delete="DeleteDataProtectionPolicy",
    adds={"logGroupIdentifier": "{logGroupName}"},
    renames={"logGroupIdentifier": "logGroupName"},
    parent=GROUP,
)

Kept(
    "logs",
    ("queryDefinitionId",),
    "PutQueryDefinition",
    MISSING,
    lists=("DescribeQueryDefinitions",),
    delete="DeleteQueryDefinition",
    adds={"queryDefinitionId": "{hex}"},
    renames={"queryDefinitionNamePrefix": "namePrefix"},
)


def pause_or_train(_: Exchange, detector: Document) -> None:
    detector["anomalyDetectorStatus"] = "TRAINING" if detector.get("enabled", True) else "PAUSED"


Kept(
    "logs",
    ("anomalyDetectorArn",),
    "CreateLogAnomalyDetector",
    MISSING,
    reads=("GetLogAnomalyDetector",),
    lists=("ListLogAnomalyDetectors",),
    updates=("UpdateLogAnomalyDetector",),
    delete="DeleteLogAnomalyDetector",
    adds={"anomalyDetectorArn": ARN + "anomaly-detector:{hex}", "anomalyVisibilityTime": 21},
    tagged_by="anomalyDetectorArn",
    finish=pause_or_train,
)


def scope_and_revise(call: Exchange, policy: Document) -> None:
    policy["policyScope"] = "RESOURCE" if "resourceArn" in policy else "ACCOUNT"
    if "resourceArn" in policy:
        revision = None
        with suppress(Refusal):
            revision = RESOURCE_POLICIES.find(call)["revisionId"]
        if policy.get("expectedRevisionId") != revision:
            raise Refusal("InvalidParameterException", "The policy is at another revision")
        policy["revisionId"] = str(int(revision or 0) + 1)


RESOURCE_POLICIES = Kept(
    "logs",
    ("policyName", "resourceArn"),
    "PutResourcePolicy",
    MISSING,
    lists=("DescribeResourcePolicies",),
    delete="DeleteResourcePolicy",
    finish=scope_and_revise,
)


def name_the_service(_: Exchange, source: Document) -> None:
    source.update(resourceArns=[source["resourceArn"]], service=source["resourceArn"].split(":")[2])


def name_the_type(_: Exchange, destination: Document) -> None:
    target = destination.setdefault("deliveryDestinationConfiguration", {"destinationResourceArn": ""})
    if target["destinationResourceArn"]:
        destination["deliveryDestinationType"] = DESTINATION_TYPES[target["destinationResourceArn"].split(":")[2]]


for kind, finish in (("Source", name_the_service), ("Destination", name_the_type)):
    Kept(
        "logs",
        ("name",),
        f"PutDelivery{kind}",
        MISSING,
        reads=(f"GetDelivery{kind}",),
        lists=(f"DescribeDelivery{kind}s",),
        delete=f"DeleteDelivery{kind}",
        adds={"arn": f"{ARN}delivery-{kind.lower()}:{{name}}"},
        tagged_by="arn",
        finish=finish,
    )


def join_the_ends(call: Exchange, delivery: Document) -> None:
    source = call.ask("GetDeliverySource", name=delivery["deliverySourceName"])["deliverySource"]
    if call.operation != "CreateDelivery":
        return
    ends = ("deliverySourceName", "deliveryDestinationArn")
    if any(all(other[end] == delivery[end] for end in ends) for other in DELIVERIES.all(call)):
        raise Refusal("ConflictException", "The specified Delivery already exists")
    if source["service"] == "cloudfront" and (s3 := delivery.get("s3DeliveryConfiguration")):
        s3["suffixPath"] = "AWSLogs/{account-id}/CloudFront/" + s3.get("suffixPath", "")


DELIVERIES = Kept(
    "logs",
    ("id",),
    "CreateDelivery",
    MISSING,
    reads=("GetDelivery",),
    lists=("DescribeDeliveries",),
    updates=("UpdateDeliveryConfiguration",),
    delete="DeleteDelivery",
    adds={"id": "{hex}", "arn": ARN + "delivery:{id}", "recordFields": ["date", "time"]},
    tagged_by="arn",
    finish=join_the_ends,
)
