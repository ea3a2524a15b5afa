//! Deliberate differences in the rules of databases, caches and brokers.

use std::collections::BTreeSet;

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("empty cache version", empty_cache_version),
    ("cache engine in capitals", cache_engine_in_capitals),
    ("global cache without an id", global_cache_without_an_id),
    ("shards with one id", shards_with_one_id),
    ("users of RabbitMQ", users_of_rabbitmq),
    ("setting of another cluster", setting_of_another_cluster),
];

fn is_cache(it: &Evidence) -> bool {
    it.subject.family.starts_with("aws_elasticache_")
}

/// The peer fails to plan where it cannot parse a version, such as one that is empty or not known yet.
fn empty_cache_version(it: &Evidence) -> bool {
    let is_number = |version: &Value| version.text().starts_with(|first: char| first.is_ascii_digit());
    let is_unparsed = |path: &str| {
        let (old, new) = (it.case.prior.get(path), it.case.config.get(path));
        let are_numbers = is_number(old) && is_number(new) && !new.text().ends_with('-');
        !new.is_null() && !are_numbers
    };
    let prior = &it.case.prior;
    let lacks_actual =
        prior.get("engine_version").text() == "6.x" && !prior.get("engine_version_actual").is_set();
    let has_none = lacks_actual || is_unparsed("engine_version") || is_unparsed("major_engine_version");
    is_cache(it) && it.only_peer_fails() && has_none
}

/// AWS returns an engine's name in lower case, and the peer replaces the cache to respell it.
fn cache_engine_in_capitals(it: &Evidence) -> bool {
    let (old, new) = (it.case.prior.get("engine").text(), it.case.config.get("engine").text());
    is_cache(it) && it.is_plan_of("engine") && [old, new].iter().any(|name| *name != name.to_lowercase())
}

/// The peer replaces a global group for a new engine only if its state lacks the id, which no read leaves out.
fn global_cache_without_an_id(it: &Evidence) -> bool {
    it.subject.family == "aws_elasticache_global_replication_group"
        && it.is_plan_of("engine")
        && !it.case.prior.get("global_replication_group_id").is_set()
}

/// Of the shards that have one id, or none, the peer plans only one, or adds a remnant from the state.
fn shards_with_one_id(it: &Evidence) -> bool {
    let has_twins = |group: &Value| {
        let shards = group.get("node_group_configuration").items();
        let ids: BTreeSet<&str> = shards.iter().map(|shard| shard.get("node_group_id").text()).collect();
        ids.len() < shards.len() || ids.contains("")
    };
    it.is_plan_of("node_group_configuration") && (has_twins(&it.case.prior) || has_twins(&it.case.config))
}

/// AWS cannot change the users of a RabbitMQ broker. The peer hides only a part of such a change.
fn users_of_rabbitmq(it: &Evidence) -> bool {
    it.is_plan_of("user") && it.case.config.get("engine_type").text().eq_ignore_ascii_case("RabbitMQ")
}

/// The peer plans in place to give a policy or a peering to another cluster, and goes on managing the first.
fn setting_of_another_cluster(it: &Evidence) -> bool {
    let setting = (it.subject.family.as_str(), it.mismatch.path.as_str());
    it.mismatch.aspect == Aspect::Replace
        && matches!(
            setting,
            ("aws_msk_cluster_policy", "cluster_arn") | ("aws_dsql_cluster_peering", "identifier")
        )
}
