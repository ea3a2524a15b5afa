//! Reads a replication group, many of whose settings only its member clusters show.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::elasticache::{settings, version};

const OF_MEMBERS: &[&str] = &[
    "auth_token",
    "auto_minor_version_upgrade",
    "engine",
    "engine_version",
    "engine_version_actual",
    "maintenance_window",
    "node_type",
    "notification_topic_arn",
    "parameter_group_name",
    "security_group_ids",
    "security_group_names",
    "subnet_group_name",
];
const LAYOUT: &[&str] = &[
    "automatic_failover_enabled",
    "configuration_endpoint_address",
    "multi_az_enabled",
    "node_group_configuration",
    "num_cache_clusters",
    "num_node_groups",
    "port",
    "primary_endpoint_address",
    "reader_endpoint_address",
    "replicas_per_node_group",
];

pub fn attributes(group: Definition) -> Definition {
    group
        .side_read_with(OF_MEMBERS, read_member)
        .with(layout)
        .derive("data_tiering_enabled", |cx| (cx.found["DataTiering"] == "enabled").into())
        .derive_several(&[], deferred)
}

pub fn layout(group: Definition) -> Definition {
    group.derive_several(LAYOUT, describe_layout)
}

async fn read_member(cx: Context) -> Result<Value> {
    let describe = call("DescribeCacheClusters").tolerate("CacheClusterNotFound");
    // A member that is being removed may still be listed.
    for member in cx.found.all("MemberClusters") {
        let reply = cx.send(&describe, json!({"CacheClusterId": member, "ShowCacheNodeInfo": true})).await?;
        if let Some(cluster) = reply.all("CacheClusters").first() {
            return Ok(of_member(&cx, cluster));
        }
    }
    Ok(Value::Null)
}

fn of_member(cx: &Context, cluster: &Json) -> Value {
    let mut read = Value::from(json!({
        "auto_minor_version_upgrade": (cluster["AutoMinorVersionUpgrade"] == true).to_string(),
        "engine": cluster.text("Engine"),
        "engine_version_actual": cluster.text("EngineVersion"),
        "maintenance_window": cluster.text("PreferredMaintenanceWindow"),
        "parameter_group_name": cluster.text("CacheParameterGroup.CacheParameterGroupName"),
        "security_group_ids": cluster.all("SecurityGroups.SecurityGroupId"),
        "security_group_names": cluster.all("CacheSecurityGroups.CacheSecurityGroupName"),
        "subnet_group_name": cluster.text("CacheSubnetGroupName"),
    }));
    let pending = &cluster["PendingModifiedValues"];
    read.insert("engine_version", version::of_cluster(cx, cluster));
    read.insert("node_type", settings::unless_pending(cx, "node_type", &pending["CacheNodeType"]));
    read.insert("notification_topic_arn", settings::topic(cluster));
    // A token that was taken away by hand is drift.
    if cluster["AuthTokenEnabled"] != true && pending["AuthTokenStatus"].is_null() {
        read.insert("auth_token", "");
    }
    read
}

fn describe_layout(cx: &Context) -> Value {
    let is_on = |member: &str| ["enabled", "enabling"].contains(&cx.found.text(member));
    let shards = cx.found.all("NodeGroups");
    let mut read = Value::from(json!({
        "automatic_failover_enabled": is_on("AutomaticFailover"),
        "multi_az_enabled": is_on("MultiAZ"),
        "node_group_configuration": shards.iter().map(|shard| describe_shard(shard)).collect::<Json>(),
        "num_cache_clusters": cx.found.all("MemberClusters").len(),
        "num_node_groups": shards.len(),
    }));
    let Some(first) = shards.first() else { return read };
    read.insert("replicas_per_node_group", json!(first.all("NodeGroupMembers").len().saturating_sub(1)));
    let shared = &cx.found["ConfigurationEndpoint"];
    let endpoints = match shared.is_null() {
        true => vec![
            ("reader_endpoint_address", &first["ReaderEndpoint"]),
            ("primary_endpoint_address", &first["PrimaryEndpoint"]),
        ],
        false => vec![("configuration_endpoint_address", shared)],
    };
    for (attribute, endpoint) in endpoints.into_iter().filter(|(_, endpoint)| !endpoint.is_null()) {
        read.insert(attribute, &endpoint["Address"]);
        read.insert("port", &endpoint["Port"]);
    }
    read
}

/// In cluster mode AWS gives no roles, so as with the peer, the first member counts as the primary.
fn describe_shard(shard: &Json) -> Json {
    let members = shard.all("NodeGroupMembers");
    let of_primary = |member| members.first().map_or("", |primary| primary.text(member));
    let of_replicas = |member: &str| {
        members.iter().skip(1).filter_map(|replica| replica[member].as_str()).collect::<Vec<_>>()
    };
    json!({
        "node_group_id": shard.text("NodeGroupId"),
        "primary_availability_zone": of_primary("PreferredAvailabilityZone"),
        "primary_outpost_arn": of_primary("PreferredOutpostArn"),
        "replica_availability_zones": of_replicas("PreferredAvailabilityZone"),
        "replica_count": members.len().saturating_sub(1),
        "replica_outpost_arns": of_replicas("PreferredOutpostArn"),
        "slots": shard.text("Slots"),
    })
}

fn deferred(cx: &Context) -> Value {
    let pending = &cx.found["PendingModifiedValues"];
    let values = [
        (
            "automatic_failover_enabled",
            pending["AutomaticFailoverStatus"].as_str().map(|to| to == "enabled").into(),
        ),
        ("cluster_mode", Value::from(&pending["ClusterMode"])),
        ("transit_encryption_enabled", Value::from(&pending["TransitEncryptionEnabled"])),
        ("transit_encryption_mode", Value::from(&pending["TransitEncryptionMode"])),
    ];
    Value::object(
        values.map(|(attribute, value)| (attribute, settings::unless_pending(cx, attribute, value))),
    )
}
