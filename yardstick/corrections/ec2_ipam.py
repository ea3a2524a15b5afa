"""IPAMs, their pools and the pools' blocks."""

from __future__ import annotations

from .ec2_ids import edit_list, new_id
from .ec2_networks import POOLS, free_block
from .ec2_transit import filtered
from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles


def finish_ipam(call: Exchange, ipam: Document) -> None:
    edit_list(ipam, "OperatingRegions")
    ipam["State"] = f"{call.operation[:6].lower()}-complete"
    for member in ("PrivateDefaultScopeId", "PublicDefaultScopeId"):
        ipam.setdefault(member, new_id("ipam-scope"))


ipams = Kept(
    "ec2",
    key=("IpamId",),
    create="CreateIpam",
    missing="InvalidIpamId.NotFound",
    lists=("DescribeIpams",),
    updates=("ModifyIpam",),
    delete="DeleteIpam",
    adds={
        "IpamId": "ipam-{hex}",
        "IpamArn": "arn:aws:ec2::{account}:ipam/{IpamId}",
        "IpamRegion": "{region}",
        "OwnerId": ACCOUNT,
        "DefaultResourceDiscoveryId": "ipam-res-disco-{hex}",
        "DefaultResourceDiscoveryAssociationId": "ipam-res-disco-assoc-{hex}",
        "EnablePrivateGua": False,
        "MeteredAccount": "ipam-owner",
        "ResourceDiscoveryAssociationCount": 1,
        "ScopeCount": 2,
        "Tier": "advanced",
    },
    tagged_by="IpamId",
    finish=finish_ipam,
)


def scope_type(call: Exchange, scope: str) -> str:
    return "public" if any(ipam["PublicDefaultScopeId"] == scope for ipam in ipams.all(call)) else "private"


@handles("ec2", "DescribeIpamScopes")
def describe_scopes(call: Exchange) -> Document:
    scopes = call.input["IpamScopeIds"]
    return {"IpamScopes": [{"IpamScopeId": scope, "IpamScopeType": scope_type(call, scope)} for scope in scopes]}


@handles("ec2", "GetIpamResourceCidrs")
def discovered(call: Exchange) -> Document:
    """Each VPC is managed as soon as it exists."""
    vpcs = call.ask("DescribeVpcs")["Vpcs"]
    blocks = [{"ResourceId": vpc["VpcId"], "ResourceCidr": vpc["CidrBlock"], "ResourceType": "vpc"} for vpc in vpcs]
    named = filtered(call, blocks)
    return {"IpamResourceCidrs": [block | {"ManagementState": "managed"} for block in named]}


def finish_pool(call: Exchange, pool: Document) -> None:
    edit_list(pool, "AllocationResourceTags")
    pool["State"] = f"{call.operation[:6].lower()}-complete"
    pool["IpamScopeType"] = scope_type(call, pool["IpamScopeId"])
    pool["PoolDepth"] = 2 if "SourceIpamPoolId" in pool else 1
    if pool.pop("ClearAllocationDefaultNetmaskLength", False):
        pool.pop("AllocationDefaultNetmaskLength", None)
    if "PubliclyAdvertisable" in pool and (pool["AddressFamily"], pool["IpamScopeType"]) != ("ipv6", "public"):
        raise Refusal("InvalidParameterCombination", "PubliclyAdvertisable needs a public IPv6 pool")


pools = Kept(
    "ec2",
    key=("IpamPoolId",),
    create="CreateIpamPool",
    missing="InvalidIpamPoolId.NotFound",
    lists=("DescribeIpamPools",),
    updates=("ModifyIpamPool",),
    delete="DeleteIpamPool",
    adds={
        "IpamPoolId": "ipam-pool-{hex}",
        "IpamPoolArn": "arn:aws:ec2::{account}:ipam-pool/{IpamPoolId}",
        "IpamScopeArn": "arn:aws:ec2::{account}:ipam-scope/{IpamScopeId}",
        "IpamRegion": "{region}",
        "OwnerId": ACCOUNT,
        "AutoImport": False,
        "Locale": "None",
    },
    tagged_by="IpamPoolId",
    finish=finish_pool,
)


def provisioned(call: Exchange, pool: str | None) -> list[str]:
    return [it["Cidr"] for it in blocks.all(call) if it["IpamPoolId"] == pool and it["State"] == "provisioned"]


def choose_block(call: Exchange, block: Document) -> None:
    pool = pools.find(call)
    if "Cidr" not in block:
        within = [*provisioned(call, pool.get("SourceIpamPoolId")), POOLS[pool["AddressFamily"].title()]][0]
        block["Cidr"] = free_block(within, block["NetmaskLength"], provisioned(call, pool["IpamPoolId"]))


blocks = Kept(
    "ec2",
    key=("IpamPoolId", "Cidr"),
    create="ProvisionIpamPoolCidr",
    missing="IncorrectState",
    lists=("GetIpamPoolCidrs",),
    delete="DeprovisionIpamPoolCidr",
    adds={"IpamPoolCidrId": "ipam-pool-cidr-{hex}", "State": "provisioned"},
    ended={"State": "deprovisioned"},
    finish=choose_block,
)


@handles("ec2", "GetIpamPoolCidrs")
def need_pool(call: Exchange) -> None:
    pools.find(call)


@handles("ec2", "AllocateIpamPoolCidr")
def preview(call: Exchange) -> Document | None:
    if not call.input.get("PreviewNextCidr"):
        return None
    pool = pools.find(call)
    if not (within := provisioned(call, pool["IpamPoolId"])):
        raise Refusal("InsufficientCidrBlocks", "The pool has no free space")
    length = call.input.get("NetmaskLength") or pool["AllocationDefaultNetmaskLength"]
    return {"IpamPoolAllocation": {"Cidr": free_block(within[0], length, call.input.get("DisallowedCidrs", []))}}
