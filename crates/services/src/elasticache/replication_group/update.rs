//! Changes a replication group. It grows before other changes, since failover needs a replica, and shrinks after.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::elasticache::settings::{self, LOGS, patiently};

const SETTINGS: &[&str] = &[
    "auto_minor_version_upgrade",
    "automatic_failover_enabled",
    "cluster_mode",
    "description",
    "engine",
    "engine_version",
    "ip_discovery",
    LOGS,
    "maintenance_window",
    "multi_az_enabled",
    "node_type",
    "notification_topic_arn",
    "parameter_group_name",
    "security_group_ids",
    "snapshot_retention_limit",
    "snapshot_window",
    "transit_encryption_enabled",
    "transit_encryption_mode",
    "user_group_ids",
];

pub fn calls(group: Definition) -> Definition {
    let settings = call("ModifyReplicationGroup")
        .sends_changed(SETTINGS)
        .adjust(&[LOGS], settings::complete_change)
        .adjust(&["user_group_ids"], add_companions)
        .via(&[], send_settings)
        .then_wait();
    group
        .update_with(&["num_node_groups"], reshard)
        .update_when(gains_replicas, |cx| set_replicas(cx, "IncreaseReplicaCount"))
        .update(settings)
        .update_with(&["auth_token", "auth_token_update_strategy"], change_token)
        .update_with(&["num_cache_clusters", "replicas_per_node_group"], shrink)
}

fn add_companions(cx: &Context, input: &mut Json) {
    // AWS changes the engine only to a version that it is told, and turns encryption on only in a mode.
    for (cause, attribute, member) in [
        ("engine", "engine_version", "EngineVersion"),
        ("engine_version", "engine", "Engine"),
        ("transit_encryption_enabled", "transit_encryption_mode", "TransitEncryptionMode"),
    ] {
        if cx.changed(cause) && cx.get(cause).is_set() && cx.is_configured(attribute) {
            input[member] = cx.get(attribute).to_json();
        }
    }
    let groups = [
        ("UserGroupIdsToAdd", cx.added("user_group_ids")),
        ("UserGroupIdsToRemove", cx.removed("user_group_ids")),
    ];
    for (member, ids) in groups.into_iter().filter(|(_, ids)| !ids.is_empty()) {
        input[member] = ids.into_iter().map(Value::to_json).collect();
    }
    // A token gives way to a user group only in the same call.
    if drops_token_for_users(cx) {
        input["AuthTokenUpdateStrategy"] = "DELETE".into();
        input["ApplyImmediately"] = true.into();
    }
}

fn drops_token_for_users(cx: &Context) -> bool {
    cx.prior.get("auth_token").is_set() && !cx.added("user_group_ids").is_empty()
}

async fn send_settings(mut cx: Context, mut input: Json) -> Result<Json> {
    cx.wait_until_ready().await?;
    // Outside cluster mode, the first backups need a member to be taken from.
    let starts_backups = input["SnapshotRetentionLimit"].as_i64().is_some_and(|days| days > 0);
    if starts_backups && cx.found["ClusterEnabled"] != true && cx.found["SnapshottingClusterId"].is_null() {
        input["SnapshottingClusterId"] = cx.found.at("MemberClusters").clone();
    }
    cx.send(&patiently("ModifyReplicationGroup"), input).await
}

async fn change_token(mut cx: Context) -> Result<()> {
    let strategy = cx.text("auth_token_update_strategy");
    let mut input = json!({"ReplicationGroupId": cx.id(), "ApplyImmediately": true});
    if cx.get("auth_token").is_set() && (cx.changed("auth_token") || !strategy.is_empty()) {
        input["AuthToken"] = cx.text("auth_token").into();
    } else if drops_token_for_users(&cx) {
        return Ok(());
    } else if strategy != "DELETE" {
        if cx.changed("auth_token") {
            let cure = "Taking auth_token out does not remove it. Set auth_token_update_strategy to DELETE.";
            cx.warn(format!("{} still asks for its token", cx.id()), cure);
        }
        return Ok(());
    }
    if !strategy.is_empty() {
        input["AuthTokenUpdateStrategy"] = strategy.into();
    }
    cx.send(&patiently("ModifyReplicationGroup"), input).await?;
    cx.wait_until_ready().await
}

/// The last shards go, once AWS has moved their keys.
async fn reshard(mut cx: Context) -> Result<()> {
    cx.wait_until_ready().await?;
    let wanted = usize::try_from(cx.get("num_node_groups").int()).unwrap_or_default();
    let mut shards = cx.found.all("NodeGroups.NodeGroupId");
    if shards.len() == wanted {
        return Ok(());
    }
    shards.sort_by_key(|id| id.as_str());
    let mut input =
        json!({"ReplicationGroupId": cx.id(), "NodeGroupCount": wanted, "ApplyImmediately": true});
    if let Some(surplus) = shards.get(wanted..) {
        input["NodeGroupsToRemove"] = json!(surplus);
    }
    cx.send(&patiently("ModifyReplicationGroupShardConfiguration"), input).await?;
    cx.wait_until("the resharding", |group| Ok(group.all("NodeGroups").len() == wanted)).await?;
    cx.wait_until_ready().await
}

/// The replicas of each shard, before and after, if the update changes them.
fn replica_counts(cx: &Context) -> Option<(i64, i64)> {
    let sizes = [("replicas_per_node_group", 0), ("num_cache_clusters", 1)];
    let (size, primaries) = sizes.into_iter().find(|(size, _)| !cx.creating && cx.changed(size))?;
    Some((cx.prior.get("replicas_per_node_group").int(), cx.get(size).int() - primaries))
}

fn gains_replicas(cx: &Context) -> bool {
    replica_counts(cx).is_some_and(|(old, new)| new > old)
}

async fn shrink(cx: Context) -> Result<()> {
    if gains_replicas(&cx) { Ok(()) } else { set_replicas(cx, "DecreaseReplicaCount").await }
}

async fn set_replicas(mut cx: Context, operation: &'static str) -> Result<()> {
    let Some((_, count)) = replica_counts(&cx) else { return Ok(()) };
    let input = json!({"ReplicationGroupId": cx.id(), "NewReplicaCount": count, "ApplyImmediately": true});
    cx.send(&patiently(operation).tolerate("NoOperationFault"), input).await?;
    let has_count = |shard: &&Json| i64::try_from(shard.all("NodeGroupMembers").len()) == Ok(count + 1);
    cx.wait_until("the replicas", |group| Ok(group.all("NodeGroups").iter().all(has_count))).await?;
    cx.wait_until_ready().await
}
