//! The plan rules of `aws_elasticache_replication_group`.

use planner::checks::{invalid, length, matches};
use planner::{Draft, Rules, is_set};
use tfplugin::{Diagnostic, Value};

use crate::common::version::compare;
use crate::elasticache::{settings, version};
use crate::rds::checks::{self, lower_case};

const SHARDS: &str = "node_group_configuration";
const SIZES: [&str; 3] = ["num_cache_clusters", "num_node_groups", "replicas_per_node_group"];
pub const PLACEMENT: &[&str] = &[
    "node_group_configuration",
    "node_group_configuration.node_group_id",
    "node_group_configuration.primary_availability_zone",
    "node_group_configuration.primary_outpost_arn",
    "node_group_configuration.replica_availability_zones",
    "node_group_configuration.replica_count",
    "node_group_configuration.replica_outpost_arns",
    "node_group_configuration.slots",
];

pub fn rules() -> Rules {
    settings::rules()
        .check("at_rest_encryption_enabled", checks::flag())
        .check("auth_token", length(16..=128))
        .check("auth_token", matches(r#"^[^@"/]*$"#, r#"hold none of @ " /"#))
        .check("engine_version", version::redis_or_valkey())
        .check("node_group_configuration.node_group_id", matches(r"^\d{1,4}$", "be one to four digits"))
        .check("node_group_configuration.slots", matches("^[0-9,-]+$", "be ranges, such as 0-8191"))
        .in_place(PLACEMENT)
        .check("replication_group_id", settings::group_id())
        .normalise("replication_group_id", lower_case)
        .ignore_when(
            is_set("global_replication_group_id"),
            &["engine", "engine_version", "parameter_group_name"],
        )
        .ignore_case("engine")
        .set_key(SHARDS, &["node_group_id"])
        .ignore_if("port", |change| change.new.is_zero() && change.old.int() == 6379)
        .replace_if("engine", settings::needs_new_engine)
        .validate(settings::warn_of_capitals)
        .rule(replace_to_place)
        .rule(check_failover)
        .rule(check_token)
        .rule(follow_size)
        .rule(replace_to_encrypt)
}

fn check_failover(draft: &mut Draft) -> Result<(), Diagnostic> {
    let fails_over = draft.get("automatic_failover_enabled");
    if draft.get("multi_az_enabled").is_true() && !fails_over.is_true() && !fails_over.is_unknown() {
        return Err(invalid("multi_az_enabled", "multi_az_enabled needs automatic_failover_enabled."));
    }
    let clusters = draft.config.get("num_cache_clusters");
    if fails_over.is_true() && !clusters.is_null() && !clusters.is_unknown() && clusters.int() < 2 {
        return Err(invalid("num_cache_clusters", "Automatic failover needs at least two clusters."));
    }
    Ok(())
}

fn check_token(draft: &mut Draft) -> Result<(), Diagnostic> {
    let token = draft.config.get("auth_token");
    match draft.get("auth_token_update_strategy").text() {
        "DELETE" if token.is_set() => Err(invalid("auth_token", "The strategy DELETE takes no auth_token.")),
        "ROTATE" | "SET" if !token.is_set() && !token.is_unknown() => {
            Err(invalid("auth_token_update_strategy", "The strategies ROTATE and SET need an auth_token."))
        }
        _ => Ok(()),
    }
}

fn follow_size(draft: &mut Draft) -> Result<(), Diagnostic> {
    if SIZES.iter().any(|size| draft.changed(size)) {
        draft.set("member_clusters", Value::Unknown);
    }
    Ok(())
}

/// AWS places only the nodes of a new group. What is left to AWS is no change, nor, as with the
/// peer, is an outpost.
fn replace_to_place(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (held, wanted) = (draft.prior.get(SHARDS).items(), draft.config.get(SHARDS).items());
    let is_placed = |shard: &Value| {
        let given =
            || shard.entries().iter().filter(|(name, value)| value.is_set() && !name.contains("outpost"));
        held.iter().any(|it| given().all(|(name, value)| it.get(name) == value))
    };
    let is_same = wanted.len() == held.len() && wanted.iter().all(is_placed);
    if draft.changed(SHARDS) && !is_same {
        draft.replace(SHARDS);
    }
    Ok(())
}

/// Earlier engines take encryption in transit only when they are made.
fn replace_to_encrypt(draft: &mut Draft) -> Result<(), Diagnostic> {
    let running = draft.prior.get("engine_version_actual").text();
    if !running.is_empty() && compare(running, "7.0.5").is_lt() && draft.changed("transit_encryption_enabled")
    {
        draft.replace("transit_encryption_enabled");
    }
    Ok(())
}
