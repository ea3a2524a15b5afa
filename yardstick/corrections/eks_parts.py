"""What an EKS cluster holds: its security group, node groups, add-ons, access entries and the rest."""

from __future__ import annotations

import secrets
import uuid
from typing import Any

from moto.ec2.models import ec2_backends
from moto.eks.models import EKSBackend

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles
from .patching import Method, overrides

MISSING, IN_USE = "ResourceNotFoundException", "ResourceInUseException"
TIMES = {"createdAt": "{now}", "modifiedAt": "{now}"}
ARN = "arn:aws:eks:{region}:{account}:"
ADDON_VERSIONS = ("v1.3.0-eksbuild.1", "v1.2.0-eksbuild.2", "v1.1.0-eksbuild.1")
"""The newest is first, and the second is the default."""


@overrides(EKSBackend)
def create_cluster(self: Any, original: Method, *args: Any, **members: Any) -> Any:
    cluster, ec2 = original(*args, **members), ec2_backends[self.account_id][self.region_name]
    network = cluster.resources_vpc_config
    subnets = (subnet for zone in ec2.subnets.values() for subnet in zone.values())
    vpc = next((subnet.vpc_id for subnet in subnets if subnet.id in network.get("subnetIds", ())), None)
    name = f"eks-cluster-sg-{cluster.name}-{secrets.randbelow(10**9)}"
    group = ec2.create_security_group(name, "EKS created security group", vpc_id=vpc)
    group.add_tags(
        {"Name": name, "aws:eks:cluster-name": cluster.name, f"kubernetes.io/cluster/{cluster.name}": "owned"}
    )
    cluster.resources_vpc_config = network | {"clusterSecurityGroupId": group.id, "vpcId": group.vpc_id}
    return cluster


@overrides(EKSBackend)
def delete_cluster(self: Any, original: Method, *args: Any, **members: Any) -> Any:
    cluster = original(*args, **members)
    for groups in ec2_backends[self.account_id][self.region_name].groups.values():
        groups.pop(cluster.resources_vpc_config["clusterSecurityGroupId"], None)
    return cluster


def finish_node_group(call: Exchange, group: Document) -> None:
    group.setdefault("version", call.ask("DescribeCluster", name=group["clusterName"])["cluster"]["version"])
    group.setdefault("releaseVersion", f"{group['version']}.0-20260101")
    group.setdefault("resources", {"autoScalingGroups": [{"name": f"eks-{group['nodegroupName']}"}]})
    if wanted := group.get("launchTemplate"):
        which: Document = (
            {"LaunchTemplateIds": [wanted["id"]]} if "id" in wanted else {"LaunchTemplateNames": [wanted["name"]]}
        )
        template = call.ask("DescribeLaunchTemplates", "ec2", **which)["LaunchTemplates"][0]
        numbers = {"$Latest": template["LatestVersionNumber"], "$Default": template["DefaultVersionNumber"]}
        version = wanted.get("version", "$Default")
        wanted |= {"id": template["LaunchTemplateId"], "name": template["LaunchTemplateName"]}
        wanted["version"] = str(numbers.get(version, version))
    else:
        group.setdefault("diskSize", 20)
        group.setdefault("instanceTypes", ["t3.medium"])


def finish_addon(call: Exchange, addon: Document) -> None:
    """An add-on's pod identities are associations of their own."""
    given = call.input.get("podIdentityAssociations")
    if given is not None:
        forget_identities(call, addon)
        where = {"clusterName": addon["clusterName"], "namespace": "kube-system"}
        made = [call.ask("CreatePodIdentityAssociation", **where, **each)["association"] for each in given]
        addon["podIdentityAssociations"] = addon["its identities"] = [each["associationArn"] for each in made]
    drop_blanks(call, addon)


def forget_identities(call: Exchange, addon: Document) -> None:
    for identity in POD_IDENTITIES.all(call):
        if identity["associationArn"] in addon.get("its identities", ()):
            POD_IDENTITIES.remove(call, identity)


def drop_blanks(_: Exchange, item: Document) -> None:
    for name in [name for name, value in item.items() if value == ""]:
        del item[name]


def finish_capability(_: Exchange, capability: Document) -> None:
    if argo := capability.get("configuration", {}).get("argoCd"):
        argo.setdefault("namespace", "argocd")
        argo["serverUrl"] = "https://argo.eks-capabilities.example.com"
        argo["awsIdc"].setdefault("idcRegion", "eu-west-1")
        argo["awsIdc"]["idcManagedApplicationArn"] = "arn:aws:sso::123456789012:application/ssoins-1/apl-1"


NODE_GROUPS = Kept(
    "eks",
    ("clusterName", "nodegroupName"),
    "CreateNodegroup",
    MISSING,
    reads=("DescribeNodegroup",),
    lists=("ListNodegroups",),
    delete="DeleteNodegroup",
    exists=IN_USE,
    adds=TIMES
    | {"nodegroupArn": ARN + "nodegroup/{clusterName}/{nodegroupName}/{hex}", "status": "ACTIVE"}
    | {"amiType": "AL2023_x86_64_STANDARD", "capacityType": "ON_DEMAND", "updateConfig": {"maxUnavailable": 1}},
    tagged_by="nodegroupArn",
    finish=finish_node_group,
)
ADDONS = Kept(
    "eks",
    ("clusterName", "addonName"),
    "CreateAddon",
    MISSING,
    reads=("DescribeAddon",),
    lists=("ListAddons",),
    updates=("UpdateAddon",),
    delete="DeleteAddon",
    exists=IN_USE,
    adds=TIMES
    | {"addonArn": ARN + "addon/{clusterName}/{addonName}/{hex}", "status": "ACTIVE"}
    | {"addonVersion": ADDON_VERSIONS[1], "namespaceConfig": {"namespace": "kube-system"}},
    tagged_by="addonArn",
    finish=finish_addon,
)
ENTRIES = Kept(
    "eks",
    ("clusterName", "principalArn"),
    "CreateAccessEntry",
    MISSING,
    reads=("DescribeAccessEntry",),
    lists=("ListAccessEntries",),
    updates=("UpdateAccessEntry",),
    delete="DeleteAccessEntry",
    exists=IN_USE,
    adds=TIMES
    | {"accessEntryArn": ARN + "access-entry/{clusterName}/{hex}", "type": "STANDARD", "username": "{principalArn}"},
    tagged_by="accessEntryArn",
)
POLICIES = Kept(
    "eks",
    ("clusterName", "principalArn", "policyArn"),
    "AssociateAccessPolicy",
    MISSING,
    lists=("ListAssociatedAccessPolicies",),
    delete="DisassociateAccessPolicy",
    adds={"associatedAt": "{now}", "modifiedAt": "{now}"},
)
POD_IDENTITIES = Kept(
    "eks",
    ("clusterName", "associationId"),
    "CreatePodIdentityAssociation",
    MISSING,
    reads=("DescribePodIdentityAssociation",),
    lists=("ListPodIdentityAssociations",),
    updates=("UpdatePodIdentityAssociation",),
    delete="DeletePodIdentityAssociation",
    adds=TIMES
    | {"associationId": "a-{hex}", "associationArn": ARN + "podidentityassociation/{clusterName}/{associationId}"}
    | {"disableSessionTags": False, "externalId": "{region}/{account}/{clusterName}/{namespace}/{serviceAccount}"},
    tagged_by="associationArn",
    finish=drop_blanks,
)
CAPABILITIES = Kept(
    "eks",
    ("clusterName", "capabilityName"),
    "CreateCapability",
    MISSING,
    reads=("DescribeCapability",),
    delete="DeleteCapability",
    exists=IN_USE,
    adds=TIMES | {"arn": ARN + "capability/{clusterName}/{capabilityName}/{hex}", "status": "ACTIVE", "version": "1.0"},
    tagged_by="arn",
    finish=finish_capability,
)
PROVIDERS = Kept(
    "eks",
    ("clusterName",),
    "AssociateIdentityProviderConfig",
    MISSING,
    delete="DisassociateIdentityProviderConfig",
    exists=IN_USE,
    adds={"identityProviderConfigArn": ARN + "identityproviderconfig/{clusterName}/oidc/{hex}", "status": "ACTIVE"},
    tagged_by="identityProviderConfigArn",
)
PARTS = (NODE_GROUPS, ADDONS, ENTRIES, POLICIES, POD_IDENTITIES, CAPABILITIES, PROVIDERS)


def started() -> Document:
    return {"update": {"id": str(uuid.uuid4()), "status": "Successful"}}


@handles("eks", *(part.create for part in PARTS))
def needs_its_cluster(call: Exchange) -> None:
    call.ask("DescribeCluster", name=call.input["clusterName"])


@handles("eks", "AssociateAccessPolicy", "ListAssociatedAccessPolicies")
def needs_its_entry(call: Exchange) -> None:
    ENTRIES.find(call)


@handles("eks", "DeleteCluster", "DeleteAccessEntry", "DeleteAddon")
def with_its_parts(call: Exchange) -> None:
    if call.operation == "DeleteAddon":
        return forget_identities(call, ADDONS.find(call))
    call.forward()
    key = {"clusterName": call.input["name"]} if "name" in call.input else call.input
    for part in PARTS if "name" in call.input else (POLICIES,):
        for item in [item for item in part.all(call) if key.items() <= item.items()]:
            part.remove(call, item)
    return None


@handles("eks", "UpdateAddon")
def update_addon(call: Exchange) -> Document:
    call.forward()
    return started()


@handles("eks", "UpdateNodegroupVersion")
def update_version(call: Exchange) -> Document:
    group = NODE_GROUPS.find(call)
    if {"id", "name"} <= set(call.input.get("launchTemplate", ())):
        raise Refusal("InvalidParameterException", "Either provide launch template ID or launch template name")
    if "version" in call.input:
        del group["releaseVersion"]
    group |= call.input
    finish_node_group(call, group)
    return started()


@handles("eks", "UpdateNodegroupConfig")
def update_node_group(call: Exchange) -> Document:
    group, given = NODE_GROUPS.find(call), dict(call.input)
    labels, taints = given.pop("labels", {}), given.pop("taints", {})
    group |= given | {"scalingConfig": group["scalingConfig"] | given.get("scalingConfig", {})}
    kept = {key: value for key, value in group.get("labels", {}).items() if key not in labels.get("removeLabels", ())}
    group["labels"] = kept | labels.get("addOrUpdateLabels", {})
    added = taints.get("addOrUpdateTaints", [])
    dropped = {(taint["key"], taint["effect"]) for taint in added + taints.get("removeTaints", [])}
    group["taints"] = [it for it in group.get("taints", []) if (it["key"], it["effect"]) not in dropped] + added
    return started()


@handles("eks", "UpdateCapability")
def update_capability(call: Exchange) -> Document:
    capability, given = CAPABILITIES.find(call), dict(call.input)
    if changes := given.pop("configuration", {}).get("argoCd"):
        argo, edits = capability["configuration"]["argoCd"], changes.pop("rbacRoleMappings", {})
        grants = grants_in(argo.get("rbacRoleMappings", [])) - grants_in(edits.get("removeRoleMappings", []))
        roles: dict[str, list[Document]] = {}
        for role, name, kind in sorted(grants | grants_in(edits.get("addOrUpdateRoleMappings", []))):
            roles.setdefault(role, []).append({"id": name, "type": kind})
        argo |= changes | {"rbacRoleMappings": [{"role": role, "identities": held} for role, held in roles.items()]}
    capability |= given
    return started()


def grants_in(mappings: list[Document]) -> set[tuple[str, str, str]]:
    return {(mapping["role"], each["id"], each["type"]) for mapping in mappings for each in mapping["identities"]}


@handles("eks", "DescribeIdentityProviderConfig")
def describe_provider(call: Exchange) -> Document:
    provider = PROVIDERS.find(call)
    if provider["oidc"]["identityProviderConfigName"] != call.input["identityProviderConfig"]["name"]:
        raise Refusal(MISSING, "The identity provider config does not exist")
    return {"identityProviderConfig": {"oidc": provider | provider["oidc"] | {"tags": provider["its tags"]}}}


@handles("eks", "DescribeAddonVersions")
def addon_versions(call: Exchange) -> Document:
    cluster = {"clusterVersion": call.input.get("kubernetesVersion", "1.33")}
    versions = [
        {"addonVersion": version, "compatibilities": [cluster | {"defaultVersion": version == ADDON_VERSIONS[1]}]}
        for version in ADDON_VERSIONS
    ]
    return {"addons": [{"addonName": call.input.get("addonName", "vpc-cni"), "addonVersions": versions}]}


@handles("eks", "DescribeClusterVersions")
def cluster_versions(call: Exchange) -> Document:
    shared = {"clusterType": "eks", "defaultPlatformVersion": "eks.1", "versionStatus": "STANDARD_SUPPORT"}
    shared |= {"releaseDate": "2025-05-29T00:00:00Z", "endOfStandardSupportDate": "2027-07-29T00:00:00Z"}
    shared["endOfExtendedSupportDate"] = "2028-07-29T00:00:00Z"
    names = call.input.get("clusterVersions") or (["1.34"] if call.input.get("defaultOnly") else ["1.34", "1.33"])
    own = [{"clusterVersion": it, "kubernetesPatchVersion": f"{it}.1", "defaultVersion": it == "1.34"} for it in names]
    return {"clusterVersions": [shared | each for each in own]}
