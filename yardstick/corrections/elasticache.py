"""ElastiCache's clusters and replication groups, available at once. moto's take no changes."""

from __future__ import annotations

from dataclasses import replace

from .kept import Kept
from .kept_views import change_members, described
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:elasticache:{region}:{account}"
LATEST = {"memcached": "1.6.22", "redis": "7.1.0", "valkey": "8.0.1"}
DEFAULTS = {
    "AtRestEncryptionEnabled": False,
    "AutoMinorVersionUpgrade": True,
    "CacheSubnetGroupName": "default",
    "IpDiscovery": "ipv4",
    "NetworkType": "ipv4",
    "PreferredMaintenanceWindow": "wed:02:00-wed:03:00",
    "SnapshotRetentionLimit": 0,
    "SnapshotWindow": "04:00-05:00",
    "TransitEncryptionEnabled": False,
}
INHERITED = ("CacheNodeType", "Engine", "EngineVersion")


def global_members(call: Exchange) -> dict[str, list[tuple[str, str]]]:
    """The region and id of each member of each global group, the primary first."""
    return call.store("global members", regional=False)


def in_full(version: str) -> str:
    return "6.2.6" if version == "6.x" else version if version.count(".") == 2 else f"{version}.0"


def settle(call: Exchange, item: Document) -> None:
    """What clusters and groups share."""
    engine = item["Engine"] = item.get("Engine", "redis").lower()
    item["EngineVersion"] = in_full(item.get("EngineVersion", LATEST[engine]))
    item.setdefault("Port", 11211 if engine == "memcached" else 6379)
    item.setdefault("CacheParameterGroupName", f"default.{engine}{item['EngineVersion'][0]}")
    logs = {log["LogType"]: log for log in item.get("its logs", []) + call.input.get("LogDeliveryConfigurations", [])}
    kept = [log | {"Status": "active"} for log in logs.values() if log.get("Enabled", True)]
    item["LogDeliveryConfigurations"] = item["its logs"] = kept
    if "NotificationTopicArn" in call.input:
        item["NotificationTopicStatus"] = call.input.get("NotificationTopicStatus", "active")


def settle_cluster(call: Exchange, cluster: Document) -> None:
    if "ReplicationGroupId" in call.input:
        group = GROUPS.find(call)
        cluster |= {member: group[member] for member in INHERITED}
    settle(call, cluster)
    count, zones = cluster.setdefault("NumCacheNodes", 1), cluster.get("PreferredAvailabilityZones", [])
    zones = zones + cluster.pop("NewAvailabilityZones", [])
    spare = [cluster.get("PreferredAvailabilityZone", f"{call.region}a")]
    spare += [f"{call.region}b"] if cluster.get("AZMode") == "cross-az" else []
    cluster["PreferredAvailabilityZones"] = (zones + spare * count)[:count]


def describe_cluster(call: Exchange, cluster: Document) -> Document:
    host, zones = f"{cluster['CacheClusterId']}.abc", cluster["PreferredAvailabilityZones"]
    nodes = [
        {
            "CacheNodeId": f"{number:04}",
            "CacheNodeStatus": "available",
            "CustomerAvailabilityZone": zone,
            "CustomerOutpostArn": cluster.get("PreferredOutpostArn"),
            "Endpoint": {"Address": f"{host}.{number:04}.cache.amazonaws.com", "Port": cluster["Port"]},
        }
        for number, zone in enumerate(zones, 1)
    ]
    view = {
        "CacheClusterStatus": "available",
        "CacheNodes": nodes if call.input.get("ShowCacheNodeInfo") else None,
        "CacheParameterGroup": {"CacheParameterGroupName": cluster["CacheParameterGroupName"]},
        "CacheSecurityGroups": [
            {"CacheSecurityGroupName": name} for name in cluster.get("CacheSecurityGroupNames", [])
        ],
        "PreferredAvailabilityZone": zones[0] if len(set(zones)) == 1 else "Multiple",
        "SecurityGroups": [{"SecurityGroupId": name} for name in cluster.get("SecurityGroupIds", [])],
    }
    if cluster["Engine"] == "memcached":
        view["ConfigurationEndpoint"] = {"Address": f"{host}.cfg.cache.amazonaws.com", "Port": cluster["Port"]}
    if status := cluster.get("NotificationTopicStatus"):
        view["NotificationConfiguration"] = {"TopicArn": cluster["NotificationTopicArn"], "TopicStatus": status}
    return view


def settle_group(call: Exchange, group: Document) -> None:
    if name := call.input.get("GlobalReplicationGroupId"):
        primary = member_groups(call, name)[0]
        group |= {member: primary[member] for member in (*INHERITED, "AutomaticFailoverEnabled")}
        global_members(call)[name].append((call.region, group["ReplicationGroupId"]))
    settle(call, group)
    change_members(group, "UserGroupIds", "UserGroupIdsToAdd", "UserGroupIdsToRemove")
    if call.input.get("AuthTokenUpdateStrategy") == "DELETE":
        group.pop("AuthToken", None)
    group["AuthTokenEnabled"] = "AuthToken" in group
    group["NumNodeGroups"] = group.pop("NodeGroupCount", group.get("NumNodeGroups", 1))
    replicas = group.get("ReplicasPerNodeGroup", group.get("NumCacheClusters", 1) - 1)
    group["ReplicasPerNodeGroup"] = group.pop("NewReplicaCount", replicas)
    is_sharded = group["NumNodeGroups"] > 1 or group["CacheParameterGroupName"].endswith("cluster.on")
    group["ClusterEnabled"] = group.setdefault("ClusterMode", "enabled" if is_sharded else "disabled") == "enabled"
    if group["TransitEncryptionEnabled"]:
        group.setdefault("TransitEncryptionMode", "required")


def shard(call: Exchange, group: Document, index: int) -> Document:
    name, count, given = group["ReplicationGroupId"], group["NumNodeGroups"], group.get("NodeGroupConfiguration", [])
    placed = given[index] if index < len(given) else {}
    number = placed.get("NodeGroupId", f"{index + 1:04}")
    zones = [placed["PrimaryAvailabilityZone"]] if "PrimaryAvailabilityZone" in placed else []
    zones += placed.get("ReplicaAvailabilityZones", []) + group.get("PreferredCacheClusterAZs", [])
    zones += [call.region + letter for letter in "abcabc"]
    stem = f"{name}-{number}" if group["ClusterEnabled"] else name
    members = [
        {"CacheClusterId": f"{stem}-{place + 1:03}", "PreferredAvailabilityZone": zones[place]}
        for place in range(group["ReplicasPerNodeGroup"] + 1)
    ]
    view = {"NodeGroupId": number, "NodeGroupMembers": members, "Status": "available"}
    if group["ClusterEnabled"]:
        return view | {"Slots": placed.get("Slots", f"{16384 * index // count}-{16384 * (index + 1) // count - 1}")}
    return view | {f"{role}Endpoint": endpoint(group, role.lower()) for role in ("Primary", "Reader")}


def endpoint(group: Document, role: str) -> Document:
    return {"Address": f"{role}.{group['ReplicationGroupId']}.abc.cache.amazonaws.com", "Port": group["Port"]}


def describe_group(call: Exchange, group: Document) -> Document:
    shards = [shard(call, group, index) for index in range(group["NumNodeGroups"])]
    switches = {"AutomaticFailover", "DataTiering", "MultiAZ"}
    view: Document = {name: "enabled" if group.get(f"{name}Enabled") else "disabled" for name in switches}
    view["MemberClusters"] = [member["CacheClusterId"] for each in shards for member in each["NodeGroupMembers"]]
    if group["ClusterEnabled"]:
        view["ConfigurationEndpoint"] = endpoint(group, "clustercfg")
    for name, members in global_members(call).items():
        if (call.region, group["ReplicationGroupId"]) in members:
            view["GlobalReplicationGroupInfo"] = {"GlobalReplicationGroupId": name}
    return view | {"NodeGroups": shards}


CLUSTERS = Kept(
    "elasticache",
    ("CacheClusterId",),
    "CreateCacheCluster",
    "CacheClusterNotFound",
    updates=("ModifyCacheCluster",),
    delete="DeleteCacheCluster",
    exists="CacheClusterAlreadyExists",
    adds=DEFAULTS | {"ARN": ARN + ":cluster:{CacheClusterId}"},
    tagged_by="ARN",
    finish=settle_cluster,
)
described(CLUSTERS, "DescribeCacheClusters", describe_cluster)

GROUPS = Kept(
    "elasticache",
    ("ReplicationGroupId",),
    "CreateReplicationGroup",
    "ReplicationGroupNotFoundFault",
    updates=(
        "DecreaseReplicaCount",
        "IncreaseReplicaCount",
        "ModifyReplicationGroup",
        "ModifyReplicationGroupShardConfiguration",
    ),
    delete="DeleteReplicationGroup",
    exists="ReplicationGroupAlreadyExists",
    adds=DEFAULTS | {"ARN": ARN + ":replicationgroup:{ReplicationGroupId}", "Status": "available"},
    renames={"ReplicationGroupDescription": "Description"},
    tagged_by="ARN",
    finish=settle_group,
)
described(GROUPS, "DescribeReplicationGroups", describe_group)


@handles("elasticache", "DescribeCacheClusters")
def with_members(call: Exchange) -> Document | None:
    """A group's members are clusters too."""
    alone = {"NumCacheNodes": 1, "PreferredAvailabilityZones": [f"{call.region}a"]}
    members = [
        group | alone | {"CacheClusterId": name, "ARN": call.arn("elasticache", f"cluster:{name}")}
        for group in GROUPS.all(call)
        for name in describe_group(call, group)["MemberClusters"]
        if call.input.get("CacheClusterId") in (None, name)
    ]
    views = [member | describe_cluster(call, member) for member in members]
    if "CacheClusterId" in call.input:
        return {"CacheClusters": views} if views else None
    return {"CacheClusters": call.forward().get("CacheClusters", []) + views}


@handles("elasticache", "DeleteCacheCluster", "DeleteReplicationGroup")
def take_final_snapshot(call: Exchange) -> None:
    name, snapshots = call.input.get("FinalSnapshotIdentifier"), call.store("cache snapshots")
    (CLUSTERS if "CacheClusterId" in call.input else GROUPS).find(call)
    if name and name in snapshots:
        raise Refusal("SnapshotAlreadyExistsFault", f"Snapshot {name} already exists")
    snapshots[name] = True


def member_groups(call: Exchange, name: str) -> list[Document]:
    members = global_members(call)[name]
    return [GROUPS.find(replace(call, region=region, input={"ReplicationGroupId": each})) for region, each in members]


def settle_global(call: Exchange, whole: Document) -> None:
    name, given = whole["GlobalReplicationGroupId"], call.input
    members = global_members(call).setdefault(name, [])
    if call.operation.startswith("Create"):
        members.append((call.region, whole["PrimaryReplicationGroupId"]))
    if call.operation.startswith("Disassociate"):
        if (member := (given["ReplicationGroupRegion"], given["ReplicationGroupId"])) not in members:
            raise Refusal("InvalidParameterValue", "It is not associated with Global Replication Group")
        members.remove(member)
    for group in member_groups(call, name):
        group |= {member: given[member] for member in (*INHERITED, "AutomaticFailoverEnabled") if member in given}
        group["EngineVersion"] = in_full(group["EngineVersion"])
        group["NumNodeGroups"] = given.get("NodeGroupCount", group["NumNodeGroups"])


def describe_global(call: Exchange, whole: Document) -> Document:
    name = whole["GlobalReplicationGroupId"]
    primary, *others = groups = member_groups(call, name)
    members = [
        {
            "AutomaticFailover": "enabled" if group.get("AutomaticFailoverEnabled") else "disabled",
            "ReplicationGroupId": group["ReplicationGroupId"],
            "ReplicationGroupRegion": group["ARN"].split(":")[3],
            "Role": "PRIMARY" if group is primary else "SECONDARY",
            "Status": "associated",
        }
        for group in groups
    ]
    shards = [
        {"GlobalNodeGroupId": f"{name}-{each['NodeGroupId']}", "Slots": each.get("Slots", "0-16383")}
        for each in describe_group(call, primary)["NodeGroups"]
    ]
    shared = (*INHERITED, "AtRestEncryptionEnabled", "AuthTokenEnabled", "ClusterEnabled", "TransitEncryptionEnabled")
    view = {"GlobalNodeGroups": shards, "Members": members, "Status": "available" if others else "primary-only"}
    return view | {member: primary[member] for member in shared}


GLOBAL_GROUPS = Kept(
    "elasticache",
    ("GlobalReplicationGroupId",),
    "CreateGlobalReplicationGroup",
    "GlobalReplicationGroupNotFoundFault",
    updates=(
        "DecreaseNodeGroupsInGlobalReplicationGroup",
        "DisassociateGlobalReplicationGroup",
        "IncreaseNodeGroupsInGlobalReplicationGroup",
        "ModifyGlobalReplicationGroup",
    ),
    delete="DeleteGlobalReplicationGroup",
    exists="GlobalReplicationGroupAlreadyExistsFault",
    adds={
        "GlobalReplicationGroupId": "gxeiz-{GlobalReplicationGroupIdSuffix}",
        "GlobalReplicationGroupDescription": " ",
        "ARN": "arn:aws:elasticache::{account}:globalreplicationgroup:{GlobalReplicationGroupId}",
    },
    finish=settle_global,
    regional=False,
)
described(GLOBAL_GROUPS, "DescribeGlobalReplicationGroups", describe_global)


@handles("elasticache", "DeleteGlobalReplicationGroup")
def release_primary(call: Exchange) -> None:
    name = GLOBAL_GROUPS.find(call)["GlobalReplicationGroupId"]
    if len(member_groups(call, name)) > 1:
        raise Refusal("InvalidGlobalReplicationGroupState", "It still has secondary members")
    del global_members(call)[name]
