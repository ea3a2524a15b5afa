"""OpenSearch domains, in place of moto's: each change is done at once. Also what joins them to other things."""

from __future__ import annotations

import copy
import uuid

from .ecs import merged
from .kept import Kept
from .modelled import Document, Exchange, handles

MISSING = "ResourceNotFoundException"
OFF = {"Enabled": False}
DEFAULTS: Document = {
    "EngineVersion": "OpenSearch_2.19",
    "IPAddressType": "ipv4",
    "AccessPolicies": "",
    "ClusterConfig": {"InstanceType": "m5.large.search", "InstanceCount": 1, "ColdStorageOptions": OFF}
    | dict.fromkeys(
        ("DedicatedMasterEnabled", "ZoneAwarenessEnabled", "WarmEnabled", "MultiAZWithStandbyEnabled"), False
    ),
    "EBSOptions": {"EBSEnabled": False},
    "SnapshotOptions": {"AutomatedSnapshotStartHour": 0},
    "AdvancedOptions": {"override_main_response_version": "false", "rest.action.multi.allow_explicit_index": "true"},
    "AdvancedSecurityOptions": OFF | {"InternalUserDatabaseEnabled": False, "AnonymousAuthEnabled": False},
    "DomainEndpointOptions": {
        "EnforceHTTPS": False,
        "CustomEndpointEnabled": False,
        "TLSSecurityPolicy": "Policy-Min-TLS-1-2-2019-07",
    },
    "AutoTuneOptions": {"DesiredState": "ENABLED", "RollbackOnDisable": "NO_ROLLBACK", "UseOffPeakWindow": False},
    "OffPeakWindowOptions": {"Enabled": True, "OffPeakWindow": {"WindowStartTime": {"Hours": 22, "Minutes": 0}}},
    "SoftwareUpdateOptions": {"AutoSoftwareUpdateEnabled": False},
} | dict.fromkeys(("CognitoOptions", "EncryptionAtRestOptions", "NodeToNodeEncryptionOptions"), OFF)
VERSIONS = ["OpenSearch_1.3", "OpenSearch_2.17", "OpenSearch_2.19", "OpenSearch_3.1"]


def in_network(options: Document) -> None:
    options.setdefault("SecurityGroupIds", ["sg-0000000000000000d"])
    options |= {"VPCId": "vpc-0000000000000000a", "AvailabilityZones": ["eu-west-1a"]}


def finish_domain(call: Exchange, domain: Document) -> None:
    domain |= merged(copy.deepcopy(DEFAULTS), domain)
    host = f"{domain['DomainName']}.{call.region}.es.amazonaws.com"
    hosts = {"vpc": host} | ({"vpcv2": f"v2.{host}"} if domain["IPAddressType"] == "dualstack" else {})
    if "VPCOptions" in domain:
        in_network(domain["VPCOptions"])
        domain["Endpoints"] = hosts
    else:
        domain |= {"Endpoint": host} | ({"EndpointV2": hosts["vpcv2"]} if "vpcv2" in hosts else {})
    if not domain["CognitoOptions"]["Enabled"]:
        domain["CognitoOptions"] = OFF
    if domain["EBSOptions"].get("VolumeType") != "gp3":
        domain["EBSOptions"].pop("Throughput", None)
    domain["ChangeProgressDetails"] = {"ChangeId": str(uuid.uuid4()), "ConfigChangeStatus": "Completed"}


DOMAINS = Kept(
    "opensearch",
    ("DomainName",),
    "CreateDomain",
    MISSING,
    reads=("DescribeDomain",),
    lists=("ListDomainNames",),
    delete="DeleteDomain",
    exists="ResourceAlreadyExistsException",
    adds={"ARN": "arn:aws:es:{region}:{account}:domain/{DomainName}", "DomainId": "{account}/{DomainName}"}
    | {"Created": True, "Deleted": False, "Processing": False, "UpgradeProcessing": False},
    finish=finish_domain,
)


@handles("opensearch", "AddTags", "RemoveTags", "ListTags")
def tagging(call: Exchange) -> Document:
    call.input["DomainName"] = call.input["ARN"].rpartition("/")[2]
    domain, added = DOMAINS.find(call), call.input.get("TagList", [])
    dropped = {*call.input.get("TagKeys", ()), *(tag["Key"] for tag in added)}
    domain["TagList"] = [tag for tag in domain.get("TagList", []) if tag["Key"] not in dropped] + added
    return {"TagList": domain["TagList"]}


@handles("opensearch", "DescribeDomainConfig", "UpdateDomainConfig")
def configuration(call: Exchange) -> Document:
    domain = DOMAINS.find(call)
    if call.operation.startswith("Update"):
        domain |= merged(domain, call.input)
        finish_domain(call, domain)
    wrapped = {name: {"Options": domain[name]} for name in DEFAULTS}
    return {"DomainConfig": wrapped | {"ChangeProgressDetails": domain["ChangeProgressDetails"]}}


@handles("opensearch", "GetCompatibleVersions")
def compatible_versions(call: Exchange) -> Document:
    version = DOMAINS.find(call)["EngineVersion"]
    return {
        "CompatibleVersions": [{"SourceVersion": version, "TargetVersions": [it for it in VERSIONS if it > version]}]
    }


@handles("opensearch", "UpgradeDomain", "GetUpgradeStatus")
def upgrade(call: Exchange) -> Document:
    domain = DOMAINS.find(call)
    domain["EngineVersion"] = call.input.get("TargetVersion", domain["EngineVersion"])
    return {"UpgradeStep": "UPGRADE", "StepStatus": "SUCCEEDED"}


def finish_connection(_: Exchange, connection: Document) -> None:
    if connection["ConnectionMode"] == "VPC_ENDPOINT":
        connection["ConnectionProperties"] = connection.get("ConnectionProperties", {}) | {
            "Endpoint": "aos.example.com"
        }


CONNECTIONS = Kept(
    "opensearch",
    ("ConnectionId",),
    "CreateOutboundConnection",
    MISSING,
    lists=("DescribeOutboundConnections", "DescribeInboundConnections"),
    delete="DeleteOutboundConnection",
    adds={
        "ConnectionId": "cs-conn-{hex}",
        "ConnectionMode": "DIRECT",
        "ConnectionStatus": {"StatusCode": "PENDING_ACCEPTANCE"},
    },
    ended={"ConnectionStatus": {"StatusCode": "DELETED"}},
    finish=finish_connection,
)


@handles("opensearch", "AcceptInboundConnection")
def accept(call: Exchange) -> Document:
    connection = CONNECTIONS.find(call)
    connection["ConnectionStatus"] = {"StatusCode": "ACTIVE"}
    return {"Connection": connection}


PACKAGES = Kept(
    "opensearch",
    ("DomainName", "PackageID"),
    "AssociatePackage",
    MISSING,
    lists=("ListPackagesForDomain",),
    delete="DissociatePackage",
    adds={"DomainPackageStatus": "ACTIVE", "ReferencePath": "analyzers/{PackageID}"},
)

ENDPOINTS = Kept(
    "opensearch",
    ("VpcEndpointId",),
    "CreateVpcEndpoint",
    MISSING,
    lists=("ListVpcEndpoints",),
    updates=("UpdateVpcEndpoint",),
    delete="DeleteVpcEndpoint",
    adds={"VpcEndpointId": "aos-{hex}", "Status": "ACTIVE", "Endpoint": "{VpcEndpointId}.{region}.es.amazonaws.com"},
    finish=lambda _, endpoint: in_network(endpoint["VpcOptions"]),
)


@handles("opensearch", "DescribeVpcEndpoints")
def describe_endpoints(call: Exchange) -> Document:
    found = ENDPOINTS.matching(call)
    missing = set(call.input["VpcEndpointIds"]) - {endpoint["VpcEndpointId"] for endpoint in found}
    errors = [{"VpcEndpointId": name, "ErrorCode": "ENDPOINT_NOT_FOUND"} for name in missing]
    return {"VpcEndpoints": found, "VpcEndpointErrors": errors}
