"""RDS's option groups, custom endpoints, shard groups, replicated backups and global clusters."""

from __future__ import annotations

from moto.rds.models import rds_backends

from .kept import Kept
from .kept_views import described
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

ARN = "arn:aws:rds:{region}:{account}"


def change_options(_: Exchange, group: Document) -> None:
    options = {option["OptionName"]: option for option in group.get("Options", [])}
    for name in group.pop("OptionsToRemove", []):
        del options[name]
    for given in group.pop("OptionsToInclude", []):
        settings = [{"Name": "UNMENTIONED", "Value": "on", "DefaultValue": "on"}, *given.get("OptionSettings", [])]
        options[given["OptionName"]] = given | {
            "DBSecurityGroupMemberships": [
                {"DBSecurityGroupName": name} for name in given.get("DBSecurityGroupMemberships", [])
            ],
            "OptionSettings": [each | {"Value": "****"} if "PASSWORD" in each["Name"] else each for each in settings],
            "VpcSecurityGroupMemberships": [
                {"VpcSecurityGroupId": name} for name in given.get("VpcSecurityGroupMemberships", [])
            ],
        }
    group["Options"] = list(options.values())


OPTION_GROUPS = Kept(
    "rds",
    ("OptionGroupName",),
    "CreateOptionGroup",
    "OptionGroupNotFoundFault",
    updates=("ModifyOptionGroup",),
    delete="DeleteOptionGroup",
    exists="OptionGroupAlreadyExistsFault",
    adds={"OptionGroupArn": ARN + ":og:{OptionGroupName}"},
    tagged_by="OptionGroupArn",
    finish=change_options,
)
described(OPTION_GROUPS, "DescribeOptionGroups")


def keep_one_list(call: Exchange, endpoint: Document) -> None:
    """An endpoint either names its members or excludes some."""
    for given, other in (("StaticMembers", "ExcludedMembers"), ("ExcludedMembers", "StaticMembers")):
        if call.input.get(given):
            endpoint[other] = []
        elif given in call.input or call.request.values.get(given) == "":
            endpoint[given] = []


Kept(
    "rds",
    ("DBClusterEndpointIdentifier",),
    "CreateDBClusterEndpoint",
    "DBClusterEndpointNotFoundFault",
    lists=("DescribeDBClusterEndpoints",),
    updates=("ModifyDBClusterEndpoint",),
    delete="DeleteDBClusterEndpoint",
    exists="DBClusterEndpointAlreadyExistsFault",
    adds={
        "DBClusterEndpointArn": ARN + ":cluster-endpoint:{DBClusterEndpointIdentifier}",
        "Endpoint": "{DBClusterEndpointIdentifier}.cluster-custom-abc.{region}.rds.amazonaws.com",
        "EndpointType": "CUSTOM",
        "Status": "available",
    },
    renames={"EndpointType": "CustomEndpointType"},
    tagged_by="DBClusterEndpointArn",
    finish=keep_one_list,
)

SHARD_GROUPS = Kept(
    "rds",
    ("DBShardGroupIdentifier",),
    "CreateDBShardGroup",
    "DBShardGroupNotFound",
    updates=("ModifyDBShardGroup",),
    delete="DeleteDBShardGroup",
    exists="DBShardGroupAlreadyExists",
    adds={
        "ComputeRedundancy": 0,
        "DBShardGroupArn": ARN + ":shard-group:shardgroup-{hex}",
        "DBShardGroupResourceId": "shardgroup-{hex}",
        "Endpoint": "{DBClusterIdentifier}.limitless-abc.{region}.rds.amazonaws.com",
        "MinACU": 16.0,
        "PubliclyAccessible": False,
        "Status": "available",
    },
    tagged_by="DBShardGroupArn",
)
described(SHARD_GROUPS, "DescribeDBShardGroups")

BACKUPS = Kept(
    "rds",
    ("DBInstanceAutomatedBackupsArn",),
    "StartDBInstanceAutomatedBackupsReplication",
    "DBInstanceAutomatedBackupNotFound",
    adds={"DBInstanceAutomatedBackupsArn": ARN + ":auto-backup:ab-{hex}", "Status": "replicating"},
    renames={"SourceDBInstanceArn": "DBInstanceArn"},
)


def replications(call: Exchange, source: str) -> list[Document]:
    return [each for each in BACKUPS.all(call) if (each["DBInstanceArn"], each["Status"]) == (source, "replicating")]


@handles("rds", "StartDBInstanceAutomatedBackupsReplication")
def start_replication(call: Exchange) -> None:
    if replications(call, call.input["SourceDBInstanceArn"]):
        raise Refusal("InvalidDBInstanceState", "DB Instance is already replicating to the current region.")


@handles("rds", "StopDBInstanceAutomatedBackupsReplication")
def stop_replication(call: Exchange) -> Document:
    for backup in replications(call, call.input["SourceDBInstanceArn"]):
        backup["Status"] = "retained"
        return {"DBInstanceAutomatedBackup": backup}
    raise Refusal("InvalidDBInstanceState", "DB Instance is not replicating to the current region.")


@handles("rds", "DescribeDBInstanceAutomatedBackups")
def describe_backups(call: Exchange) -> Document:
    backups = [BACKUPS.find(call)] if "DBInstanceAutomatedBackupsArn" in call.input else BACKUPS.all(call)
    for sources in (each["Values"] for each in call.input.get("Filters", []) if each["Name"] == "db-instance-id"):
        backups = [backup for backup in backups if backup["DBInstanceArn"] in sources]
    return {"DBInstanceAutomatedBackups": backups}


def clusters() -> dict[str, Document]:
    """Those of every region by their ARNs, the oldest first."""
    found = {
        f"arn:aws:rds:{region}:{ACCOUNT}:cluster:{cluster['DBClusterIdentifier']}": cluster
        for region, backend in dict.items(rds_backends[ACCOUNT])
        for cluster in vars(backend).get("corrected DBCluster", {}).values()
    }
    return dict(sorted(found.items(), key=lambda each: each[1]["Born"]))


def members_of(group: Document) -> dict[str, Document]:
    name = group["GlobalClusterIdentifier"]
    return {arn: cluster for arn, cluster in clusters().items() if cluster.get("GlobalClusterIdentifier") == name}


def settle_global_cluster(call: Exchange, group: Document) -> None:
    if arn := call.input.get("SourceDBClusterIdentifier"):
        source = clusters()[arn]
        source["GlobalClusterIdentifier"] = group["GlobalClusterIdentifier"]
        group |= {member: source.get(member) for member in ("Engine", "EngineVersion", "StorageEncrypted")}
    elif version := call.input.get("EngineVersion"):
        for member in members_of(group).values():
            if member["EngineVersion"].split(".")[0] == version.split(".")[0]:
                raise Refusal("InvalidParameterValue", "ModifyGlobalCluster doesn't support minor version upgrades.")
            member["EngineVersion"] = version


def with_members(_: Exchange, group: Document) -> Document:
    members = members_of(group)
    listed = [{"DBClusterArn": arn, "IsWriter": place == 0} for place, arn in enumerate(members)]
    return {"GlobalClusterMembers": listed, "EngineVersion": next(iter(members.values()), group)["EngineVersion"]}


GLOBAL_CLUSTERS = Kept(
    "rds",
    ("GlobalClusterIdentifier",),
    "CreateGlobalCluster",
    "GlobalClusterNotFoundFault",
    updates=("ModifyGlobalCluster",),
    delete="DeleteGlobalCluster",
    exists="GlobalClusterAlreadyExistsFault",
    adds={
        "DeletionProtection": False,
        "Endpoint": "{GlobalClusterIdentifier}.global-abc.global.rds.amazonaws.com",
        "EngineLifecycleSupport": "open-source-rds-extended-support",
        "EngineVersion": "16.4",
        "GlobalClusterArn": "arn:aws:rds::{account}:global-cluster:{GlobalClusterIdentifier}",
        "GlobalClusterResourceId": "cluster-{hex}",
        "Status": "available",
        "StorageEncrypted": False,
    },
    tagged_by="GlobalClusterArn",
    finish=settle_global_cluster,
    regional=False,
)
described(GLOBAL_CLUSTERS, "DescribeGlobalClusters", with_members)


@handles("rds", "DeleteGlobalCluster")
def guard_global_cluster(call: Exchange) -> None:
    if (group := GLOBAL_CLUSTERS.find(call))["DeletionProtection"]:
        raise Refusal("InvalidParameterCombination", "Cannot delete protected Global Cluster.")
    if members_of(group):
        raise Refusal("InvalidGlobalClusterStateFault", "Global Cluster is not empty")
