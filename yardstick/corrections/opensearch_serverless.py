"""OpenSearch Serverless, in place of moto's, which has few of its operations."""

from __future__ import annotations

import json
import secrets

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

SERVICE, MISSING, CONFLICT = "opensearchserverless", "ResourceNotFoundException", "ConflictException"
ARN = "arn:aws:aoss:{region}:{account}:"
TIMES = {"createdDate": 1767225600123, "lastModifiedDate": 1767225600123}


def finish_policy(call: Exchange, policy: Document) -> None:
    if call.input.get("policyVersion") != policy.get("its version"):
        raise Refusal(CONFLICT, "The policy version is not the latest")
    policy["policyVersion"] = policy["its version"] = secrets.token_urlsafe(15)
    if isinstance(policy["policy"], str):
        policy["policy"] = json.loads(policy["policy"])


POLICIES = {
    kind: Kept(
        SERVICE,
        ("type", "name"),
        f"Create{kind}Policy",
        MISSING,
        reads=() if kind == "Lifecycle" else (f"Get{kind}Policy",),
        lists=(f"List{kind}Policies",),
        updates=(f"Update{kind}Policy",),
        delete=f"Delete{kind}Policy",
        exists=CONFLICT,
        adds=TIMES,
        finish=finish_policy,
    )
    for kind in ("Access", "Lifecycle", "Security")
}


@handles(SERVICE, "BatchGetLifecyclePolicy")
def get_lifecycle_policies(call: Exchange) -> Document:
    names = [wanted["name"] for wanted in call.input["identifiers"]]
    return {"lifecyclePolicyDetails": [it for it in POLICIES["Lifecycle"].all(call) if it["name"] in names]}


def finish_named(call: Exchange, item: Document) -> None:
    kind = GROUPS if "Group" in call.operation else COLLECTIONS
    if any(other["name"] == item["name"] and other["id"] != item["id"] for other in kind.all(call)):
        raise Refusal(CONFLICT, f"{item['name']} already exists")
    item["kmsKeyArn"] = item.get("encryptionConfig", {}).get("kmsKeyArn", "auto")


COLLECTIONS = Kept(
    SERVICE,
    ("id",),
    "CreateCollection",
    MISSING,
    lists=("ListCollections",),
    updates=("UpdateCollection",),
    delete="DeleteCollection",
    adds=TIMES
    | {"id": "{hex}", "arn": ARN + "collection/{id}", "status": "ACTIVE"}
    | {"type": "TIMESERIES", "standbyReplicas": "ENABLED"}
    | {"collectionEndpoint": "https://{id}.{region}.aoss.amazonaws.com"}
    | {"dashboardEndpoint": "{collectionEndpoint}/_dashboards"},
    tagged_by="arn",
    finish=finish_named,
)
GROUPS = Kept(
    SERVICE,
    ("id",),
    "CreateCollectionGroup",
    MISSING,
    lists=("ListCollectionGroups",),
    updates=("UpdateCollectionGroup",),
    delete="DeleteCollectionGroup",
    adds=TIMES | {"id": "{hex}", "arn": ARN + "collection-group/{id}", "numberOfCollections": 0},
    tagged_by="arn",
    finish=finish_named,
)


def finish_endpoint(_: Exchange, endpoint: Document) -> None:
    for held, member in (("subnetIds", "SubnetIds"), ("securityGroupIds", "SecurityGroupIds")):
        removed = endpoint.pop(f"remove{member}", ())
        endpoint[held] = [it for it in endpoint[held] if it not in removed] + endpoint.pop(f"add{member}", [])


ENDPOINTS = Kept(
    SERVICE,
    ("id",),
    "CreateVpcEndpoint",
    MISSING,
    lists=("ListVpcEndpoints",),
    updates=("UpdateVpcEndpoint",),
    delete="DeleteVpcEndpoint",
    adds=TIMES | {"id": "vpce-{hex}", "status": "ACTIVE", "securityGroupIds": ["sg-0000000000000000d"]},
    finish=finish_endpoint,
)


@handles(SERVICE, "BatchGetCollection", "BatchGetCollectionGroup", "BatchGetVpcEndpoint")
def batch_get(call: Exchange) -> Document:
    noun = "".join((call.operation[8].lower(), call.operation[9:]))
    found = {"collection": COLLECTIONS, "collectionGroup": GROUPS, "vpcEndpoint": ENDPOINTS}[noun].matching(call)
    missing = set(call.input.get("ids", ())) - {item["id"] for item in found}
    tagged = [
        it | {"tags": [{"key": key, "value": text} for key, text in it.get("its tags", {}).items()]} for it in found
    ]
    return {f"{noun}Details": tagged, f"{noun}ErrorDetails": [{"id": it, "errorCode": "NOT_FOUND"} for it in missing]}


@handles("ec2", "DescribeVpcEndpoints")
def as_ec2_sees_them(call: Exchange) -> Document | None:
    own = [it for it in ENDPOINTS.all(call) if it["id"] in call.input.get("VpcEndpointIds", ())]
    shown = [
        {
            "VpcEndpointId": it["id"],
            "State": "available",
            "Groups": [{"GroupId": group} for group in it["securityGroupIds"]],
        }
        for it in own
    ]
    return {"VpcEndpoints": shown} if shown else None
