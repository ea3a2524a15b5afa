//! `aws_elasticache_replication_group`, and its data source.

mod global;
mod plan;
mod read;
mod update;

use engine::{Context, Definition, Status, Unique, call, minutes};
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

use super::settings::{self, LOGS};

const NAME: &[&str] = &["replication_group_id"];
const STATUS: Status =
    Status { at: "Status", ready: &["available"], failed: &["create-failed"], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    let describe = || call("DescribeReplicationGroups").at("ReplicationGroups");
    let create = call("CreateReplicationGroup")
        .adjust(&[LOGS], settings::add_logs)
        .adjust(&[], complete_create)
        // A new group has no earlier token to keep or drop.
        .implies(&["auth_token_update_strategy"])
        .blocked_by("InvalidGlobalReplicationGroupState");
    Definition::new(super::service())
        .with(settings::declare)
        .planned_by(plan::rules())
        .named_by("replication_group_id", "ReplicationGroupId")
        .unique(Unique::refused(NAME, "ReplicationGroupAlreadyExists", describe().sends(NAME)))
        .gone_on(&["ReplicationGroupNotFoundFault"])
        .status(STATUS)
        .create(create)
        .after_create(&[], global::wait_until_joined)
        .read(describe())
        .with(read::attributes)
        .with(update::calls)
        .before_delete(global::leave)
        .delete(
            settings::deletion("DeleteReplicationGroup")
                .retry_on("InvalidReplicationGroupState", minutes(10)),
        )
        .after_delete(global::delete_parameter_group)
        .unreadable(&["auth_token_update_strategy", "preferred_cache_cluster_azs"])
        // As with the peer, these place only the nodes of a new group.
        .read_only(plan::PLACEMENT)
        .read_only(&["preferred_cache_cluster_azs"])
        .member("global_replication_group_id", "GlobalReplicationGroupInfo.GlobalReplicationGroupId")
        .member("security_group_names", "CacheSecurityGroupNames")
        .upgrade(0, |_| {})
        .upgrade(1, add_strategy)
        .upgrade(2, drop_idle_strategy)
}

pub fn lookup() -> Definition {
    let search = call("DescribeReplicationGroups").at("ReplicationGroups");
    Definition::new(super::service())
        .planned_by(Rules::default().check("replication_group_id", settings::group_id()))
        .named_by("replication_group_id", "ReplicationGroupId")
        .gone_on(&["ReplicationGroupNotFoundFault"])
        .search(search)
        .member("node_type", "CacheNodeType")
        .with(read::layout)
        .derive(LOGS, settings::logs)
}

/// A secondary takes its engine and its failover from the global group, and AWS refuses to be told them.
fn complete_create(cx: &Context, input: &mut Json) {
    if cx.get("global_replication_group_id").is_set() {
        input["AutomaticFailoverEnabled"] = Json::Null;
    } else if input["Engine"].is_null() {
        input["Engine"] = "redis".into();
    }
    if input["MultiAZEnabled"] == false {
        input["MultiAZEnabled"] = Json::Null;
    }
}

/// `cluster_mode` was once a block of the counts, which the next read gives anew.
fn add_strategy(state: &mut Value) {
    state.insert("auth_token_update_strategy", "ROTATE");
    if matches!(state.get("cluster_mode"), Value::List(_)) {
        state.insert("cluster_mode", Value::Null);
    }
}

/// Before schema version 3 the strategy had a default, even without a token.
fn drop_idle_strategy(state: &mut Value) {
    if !state.get("auth_token").is_set() {
        state.insert("auth_token_update_strategy", Value::Null);
    }
}
