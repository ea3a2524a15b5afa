"""Aurora DSQL's clusters, active at once. moto's take no changes."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles


def settle(_: Exchange, cluster: Document) -> None:
    details = {"encryptionStatus": "ENABLED", "encryptionType": "AWS_OWNED_KMS_KEY"}
    if (key := cluster.get("kmsEncryptionKey", "")).startswith("arn:"):
        details |= {"encryptionType": "CUSTOMER_MANAGED_KMS_KEY", "kmsKeyArn": key}
    cluster["encryptionDetails"] = details
    if regions := cluster.get("multiRegionProperties"):
        regions["clusters"] = sorted({cluster["arn"], *regions.get("clusters", [])})
        cluster["status"] = "ACTIVE" if len(regions["clusters"]) > 1 else "PENDING_SETUP"


CLUSTERS = Kept(
    "dsql",
    ("identifier",),
    "CreateCluster",
    "ResourceNotFoundException",
    reads=("GetCluster",),
    lists=("ListClusters",),
    updates=("UpdateCluster",),
    delete="DeleteCluster",
    adds={
        "identifier": "{hex}abcdefghi",
        "arn": "arn:aws:dsql:{region}:{account}:cluster/{identifier}",
        "creationTime": "{now}",
        "deletionProtectionEnabled": True,
        "status": "ACTIVE",
    },
    tagged_by="arn",
    finish=settle,
)


@handles("dsql", "GetVpcEndpointServiceName")
def endpoint_service(call: Exchange) -> Document:
    CLUSTERS.find(call)
    return {"serviceName": f"com.amazonaws.{call.region}.dsql-fnh4"}


@handles("dsql", "DeleteCluster")
def guard(call: Exchange) -> None:
    if CLUSTERS.find(call)["deletionProtectionEnabled"]:
        raise Refusal("ValidationException", "Deletion protection is enabled")
