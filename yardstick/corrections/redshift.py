"""Redshift's clusters and what goes with them, available at once. moto's drop many arguments, and lack the rest."""

from __future__ import annotations

from .kept import Kept
from .kept_views import change_members, described
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:redshift:{region}:{account}"
INHERITED = ("DBName", "MasterUsername", "NodeType")
"""What a restored cluster has from its snapshot."""


def security_groups(item: Document) -> list[Document]:
    return [{"VpcSecurityGroupId": name, "Status": "active"} for name in item["VpcSecurityGroupIds"]]


def settle(call: Exchange, cluster: Document) -> None:
    change_members(cluster, "Roles", "AddIamRoles", "RemoveIamRoles")
    if cluster.get("DefaultIamRoleArn") not in cluster["Roles"]:
        cluster.pop("DefaultIamRoleArn", None)
    if call.input.get("ClusterType") == "single-node":
        cluster["NumberOfNodes"] = 1
    if not cluster["Encrypted"]:
        cluster.pop("KmsKeyId", None)
    if not cluster.get("ManageMasterPassword"):
        cluster.pop("MasterPasswordSecretKmsKeyId", None)


def describe(call: Exchange, cluster: Document) -> Document:
    name, count = cluster["ClusterIdentifier"], cluster["NumberOfNodes"]
    roles = ["SHARED"] if count == 1 else ["LEADER", *(f"COMPUTE-{number}" for number in range(count))]
    nodes = [{"NodeRole": role, "PrivateIPAddress": f"10.0.0.{10 + place}"} for place, role in enumerate(roles)]
    view = {
        "AquaConfiguration": {"AquaStatus": "disabled", "AquaConfigurationStatus": "auto"},
        "AvailabilityZoneRelocationStatus": "enabled" if cluster.get("AvailabilityZoneRelocation") else "disabled",
        "ClusterNodes": nodes,
        "ClusterParameterGroups": [
            {"ParameterGroupName": cluster["ClusterParameterGroupName"], "ParameterApplyStatus": "in-sync"}
        ],
        "Endpoint": {"Address": f"{name}.abc.{call.region}.redshift.amazonaws.com", "Port": cluster["Port"]},
        "IamRoles": [{"IamRoleArn": role, "ApplyStatus": "in-sync"} for role in cluster["Roles"]],
        "MultiAZ": "Enabled" if cluster.get("InTwoZones") else "Disabled",
        "VpcSecurityGroups": security_groups(cluster),
    }
    if cluster.get("ElasticIp") and cluster["PubliclyAccessible"]:
        view["ElasticIpStatus"] = {"ElasticIp": cluster["ElasticIp"], "Status": "attached"}
    if cluster.get("ManageMasterPassword"):
        view["MasterPasswordSecretArn"] = call.arn("secretsmanager", f"secret:redshift!{name}")
    return view


CLUSTERS = Kept(
    "redshift",
    ("ClusterIdentifier",),
    "CreateCluster",
    "ClusterNotFound",
    reads=("ModifyAquaConfiguration", "RebootCluster"),
    updates=("ModifyCluster", "ModifyClusterIamRoles"),
    delete="DeleteCluster",
    exists="ClusterAlreadyExists",
    adds={
        "ARN": ARN + ":cluster:{ClusterIdentifier}",
        "AllowVersionUpgrade": True,
        "AutomatedSnapshotRetentionPeriod": 1,
        "AvailabilityZone": "{region}a",
        "ClusterAvailabilityStatus": "Available",
        "ClusterNamespaceArn": ARN + ":namespace:{hex}",
        "ClusterParameterGroupName": "default.redshift-2.0",
        "ClusterPublicKey": "ssh-rsa AAAA Amazon-Redshift",
        "ClusterRevisionNumber": "118447",
        "ClusterStatus": "available",
        "ClusterSubnetGroupName": "default",
        "ClusterVersion": "1.0",
        "DBName": "dev",
        "Encrypted": True,
        "EnhancedVpcRouting": False,
        "MaintenanceTrackName": "current",
        "ManualSnapshotRetentionPeriod": -1,
        "NumberOfNodes": 1,
        "Port": 5439,
        "PreferredMaintenanceWindow": "wed:02:00-wed:02:30",
        "PubliclyAccessible": False,
        "VpcId": "vpc-0default",
        "VpcSecurityGroupIds": ["sg-0default"],
    },
    renames={"IamRoles": "Roles", "MultiAZ": "InTwoZones"},
    tagged_by="ARN",
    finish=settle,
)
described(CLUSTERS, "DescribeClusters", describe)


def take_snapshot(call: Exchange, name: str) -> Document:
    cluster, snapshots = CLUSTERS.find(call), call.store("warehouse snapshots")
    if name in snapshots:
        raise Refusal("ClusterSnapshotAlreadyExists", f"Snapshot {name} already exists")
    snapshots[name] = {member: cluster[member] for member in INHERITED}
    return {"Snapshot": {"SnapshotIdentifier": name, "Status": "available"}}


handles("redshift", "CreateClusterSnapshot")(lambda call: take_snapshot(call, call.input["SnapshotIdentifier"]))


@handles("redshift", "DeleteCluster")
def take_final_snapshot(call: Exchange) -> None:
    if not call.input.get("SkipFinalClusterSnapshot"):
        take_snapshot(call, call.input["FinalClusterSnapshotIdentifier"])


@handles("redshift", "RestoreFromClusterSnapshot")
def restore(call: Exchange) -> Document:
    name = call.input.get("SnapshotIdentifier") or call.input["SnapshotArn"].rpartition("/")[2]
    if name not in call.store("warehouse snapshots"):
        raise Refusal("ClusterSnapshotNotFound", f"Snapshot {name} not found")
    members = call.route.model.service_model.operation_model("CreateCluster").input_shape.members
    given = {member: value for member, value in call.input.items() if member in members}
    reply = call.ask("CreateCluster", **call.store("warehouse snapshots")[name] | given)
    CLUSTERS.find(call)["RestoreStatus"] = {"Status": "completed"}
    return reply


@handles("redshift", "DescribeLoggingStatus", "DisableLogging", "EnableLogging")
def logging(call: Exchange) -> Document:
    cluster = CLUSTERS.find(call)
    if call.operation != "DescribeLoggingStatus":
        cluster["its logging"] = call.input | {"LoggingEnabled": call.operation == "EnableLogging"}
    return dict(cluster.get("its logging", {"LoggingEnabled": False}))


@handles("redshift", "DisableSnapshotCopy", "EnableSnapshotCopy", "ModifySnapshotCopyRetentionPeriod")
def snapshot_copy(call: Exchange) -> Document:
    cluster, is_enabling = CLUSTERS.find(call), call.operation == "EnableSnapshotCopy"
    if ("ClusterSnapshotCopyStatus" in cluster) == is_enabling:
        raise Refusal(f"SnapshotCopyAlready{'Enabled' if is_enabling else 'Disabled'}Fault")
    held = cluster.pop("ClusterSnapshotCopyStatus", {"RetentionPeriod": 7, "ManualSnapshotRetentionPeriod": -1})
    if call.operation != "DisableSnapshotCopy":
        cluster["ClusterSnapshotCopyStatus"] = held | call.input
    return {"Cluster": cluster}


def with_clusters(call: Exchange, schedule: Document) -> Document:
    name = schedule["ScheduleIdentifier"]
    users = [each for each in CLUSTERS.all(call) if each.get("SnapshotScheduleIdentifier") == name]
    listed = [{"ClusterIdentifier": each["ClusterIdentifier"], "ScheduleAssociationState": "ACTIVE"} for each in users]
    return {"AssociatedClusters": listed, "AssociatedClusterCount": len(listed)}


SCHEDULES = Kept(
    "redshift",
    ("ScheduleIdentifier",),
    "CreateSnapshotSchedule",
    "SnapshotScheduleNotFound",
    updates=("ModifySnapshotSchedule",),
    delete="DeleteSnapshotSchedule",
    exists="SnapshotScheduleAlreadyExists",
    adds={"ARN": ARN + ":snapshotschedule:{ScheduleIdentifier}"},
    tagged_by="ARN",
)
described(SCHEDULES, "DescribeSnapshotSchedules", with_clusters)


@handles("redshift", "ModifyClusterSnapshotSchedule")
def associate_schedule(call: Exchange) -> Document:
    name = None if call.input.get("DisassociateSchedule") else SCHEDULES.find(call)["ScheduleIdentifier"]
    CLUSTERS.find(call)["SnapshotScheduleIdentifier"] = name
    return {}


@handles("redshift", "DeleteSnapshotSchedule")
def guard_schedule(call: Exchange) -> None:
    if with_clusters(call, SCHEDULES.find(call))["AssociatedClusters"]:
        raise Refusal("InvalidClusterSnapshotScheduleState", "The schedule is associated with clusters")


def with_interfaces(call: Exchange, endpoint: Document) -> Document:
    interface = {"AvailabilityZone": f"{call.region}a", "NetworkInterfaceId": "eni-0a", "SubnetId": "subnet-0a"}
    held = {"VpcEndpointId": "vpce-0a", "VpcId": "vpc-0a", "NetworkInterfaces": [interface]}
    return {"VpcEndpoint": held, "VpcSecurityGroups": security_groups(endpoint)}


ENDPOINTS = Kept(
    "redshift",
    ("EndpointName",),
    "CreateEndpointAccess",
    "EndpointNotFound",
    updates=("ModifyEndpointAccess",),
    delete="DeleteEndpointAccess",
    exists="EndpointAlreadyExists",
    adds={
        "Address": "{EndpointName}-endpoint-abc.{region}.redshift.amazonaws.com",
        "EndpointStatus": "active",
        "Port": 5439,
        "ResourceOwner": "{account}",
        "VpcSecurityGroupIds": ["sg-0default"],
    },
)
described(ENDPOINTS, "DescribeEndpointAccess", with_interfaces)

ACTIONS = Kept(
    "redshift",
    ("ScheduledActionName",),
    "CreateScheduledAction",
    "ScheduledActionNotFound",
    updates=("ModifyScheduledAction",),
    delete="DeleteScheduledAction",
    exists="ScheduledActionAlreadyExists",
    adds={"Enable": True},
)
described(ACTIONS, "DescribeScheduledActions", lambda _, it: {"State": "ACTIVE" if it["Enable"] else "DISABLED"})

PROFILES = Kept(
    "redshift",
    ("AuthenticationProfileName",),
    "CreateAuthenticationProfile",
    "AuthenticationProfileNotFoundFault",
    updates=("ModifyAuthenticationProfile",),
    delete="DeleteAuthenticationProfile",
    exists="AuthenticationProfileAlreadyExistsFault",
)
described(PROFILES, "DescribeAuthenticationProfiles")

GRANTS = Kept(
    "redshift",
    ("SnapshotCopyGrantName",),
    "CreateSnapshotCopyGrant",
    "SnapshotCopyGrantNotFoundFault",
    delete="DeleteSnapshotCopyGrant",
    exists="SnapshotCopyGrantAlreadyExistsFault",
    adds={
        "ARN": ARN + ":snapshotcopygrant:{SnapshotCopyGrantName}",
        "KmsKeyId": "arn:aws:kms:{region}:{account}:key/a",
    },
    tagged_by="ARN",
)
described(GRANTS, "DescribeSnapshotCopyGrants")

LIMITS = Kept(
    "redshift",
    ("UsageLimitId",),
    "CreateUsageLimit",
    "UsageLimitNotFound",
    updates=("ModifyUsageLimit",),
    delete="DeleteUsageLimit",
    adds={"UsageLimitId": "{hex}", "ARN": ARN + ":usagelimit:{hex}", "BreachAction": "log", "Period": "monthly"},
    tagged_by="ARN",
)
described(LIMITS, "DescribeUsageLimits")


@handles("redshift", "CreateUsageLimit")
def refuse_second_limit(call: Exchange) -> None:
    kind = ("BreachAction", "ClusterIdentifier", "FeatureType", "Period")
    if any(all(limit[member] == call.input.get(member) for member in kind) for limit in LIMITS.all(call)):
        raise Refusal("UsageLimitAlreadyExists", "The usage limit already exists")
