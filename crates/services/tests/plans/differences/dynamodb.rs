//! Deliberate differences in the rules of `aws_dynamodb_table`. None replaces a table that the peer would keep.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("origin taken away", origin_taken_away),
    ("keys of the source", keys_of_the_source),
    ("lower warm throughput", lower_warm_throughput),
    ("attributes left to AWS", attributes_left_to_aws),
    ("index capacity left out", index_capacity_left_out),
    ("new billing mode", new_billing_mode),
    ("replica setting left out", replica_setting_left_out),
    ("state that AWS cannot give", impossible_state),
];

fn is_table(it: &Evidence) -> bool {
    it.subject.planner.schema.name == "aws_dynamodb_table"
}

fn only_peer_replaces(it: &Evidence) -> bool {
    it.mismatch.aspect == Aspect::Replace && it.mismatch.theirs.is_true()
}

/// The peer replaces a table when the arguments that restored or imported it are removed.
fn origin_taken_away(it: &Evidence) -> bool {
    let path = &it.mismatch.path;
    let is_origin = path.starts_with("restore_") || path.starts_with("import_table");
    is_table(it) && is_origin && only_peer_replaces(it) && it.case.config.at(path).is_zero()
}

/// A restored table has the range key and local indexes of its source. If its configuration names no key at
/// all, the peer replaces it in every plan.
fn keys_of_the_source(it: &Evidence) -> bool {
    let is_inherited = |name: &&str| it.case.config.get(name).is_zero() && it.case.prior.get(name).is_set();
    let mut inherited = ["local_secondary_index", "range_key"].into_iter().filter(is_inherited);
    let is_about = |name: &str| it.is_plan_of(name) || it.only_peer_fails();
    is_table(it) && it.case.config.get("hash_key").is_null() && inherited.any(is_about)
}

/// AWS cannot lower warm throughput. The peer replaces the table, and we refuse the plan.
fn lower_warm_throughput(it: &Evidence) -> bool {
    let is_refused = it.ours.messages.iter().any(|message| message.contains("cannot be lowered"));
    is_table(it) && it.mismatch.aspect == Aspect::PlanFails && is_refused
}

/// The peer holds attributes against keys even where the configuration does not say what they are. We refuse
/// only what is written and known.
fn attributes_left_to_aws(it: &Evidence) -> bool {
    let config = &it.case.config;
    let parts = ["attribute", "global_secondary_index", "hash_key", "local_secondary_index", "range_key"];
    let is_open = config.get("attribute").is_zero()
        || config.get("hash_key").is_null()
        || parts.iter().any(|part| !config.get(part).is_wholly_known());
    is_table(it) && it.only_peer_fails() && is_open
}

/// The peer plans an update, every time, for an index whose capacity is left to AWS. We plan none.
fn index_capacity_left_out(it: &Evidence) -> bool {
    let name = "global_secondary_index";
    let lacks_capacity =
        |index: &Value| index.get("read_capacity").is_zero() || index.get("write_capacity").is_zero();
    let is_kept = super::blurred(it.ours.state.get(name)) == super::blurred(it.case.prior.get(name));
    is_table(it)
        && it.is_plan_of(name)
        && is_kept
        && it.case.config.get(name).items().iter().any(lacks_capacity)
}

/// Likewise for a replica whose key or deletion protection is left to AWS.
fn replica_setting_left_out(it: &Evidence) -> bool {
    let held = it.case.prior.get("replica");
    let is_left_out = |name: &str| {
        held.items().iter().any(|replica| replica.get(name).is_set())
            && it.case.config.get("replica").items().iter().any(|replica| replica.get(name).is_zero())
    };
    let is_kept = super::blurred(it.ours.state.get("replica")) == super::blurred(held);
    let settings = ["deletion_protection_enabled", "kms_key_arn"];
    is_table(it) && it.is_plan_of("replica") && is_kept && settings.into_iter().any(is_left_out)
}

/// A new billing mode changes what AWS reports of each index. The peer may plan those as they were.
fn new_billing_mode(it: &Evidence) -> bool {
    let is_new = it.ours.state.get("billing_mode") != it.case.prior.get("billing_mode");
    is_table(it) && it.is_plan_of("global_secondary_index") && is_new && !it.mismatch.ours.is_wholly_known()
}

/// Generated states can spell an index's keys in two ways that disagree, or define an attribute twice. The peer
/// goes by one spelling and we by the other.
fn impossible_state(it: &Evidence) -> bool {
    let disagrees = |index: &Value| {
        let listed = |role: &str| {
            let mut keys = index.get("key_schema").items().iter();
            keys.rfind(|key| key.get("key_type").text() == role)
                .map_or("", |key| key.get("attribute_name").text())
        };
        let is_hash = |key: &&Value| key.get("key_type").text() == "HASH";
        let has_several = index.get("key_schema").items().iter().filter(is_hash).count() > 1;
        has_several
            || listed("HASH") != index.get("hash_key").text()
            || listed("RANGE") != index.get("range_key").text()
    };
    let (indexes, attributes) =
        (it.case.prior.get("global_secondary_index"), it.case.prior.get("attribute").items());
    let is_twin =
        |one: &Value| attributes.iter().any(|other| other != one && other.get("name") == one.get("name"));
    let is_about_indexes = it.is_plan_of("global_secondary_index") || it.mismatch.aspect == Aspect::PlanFails;
    is_table(it)
        && ((is_about_indexes && indexes.items().iter().any(disagrees))
            || (it.is_plan_of("attribute") && attributes.iter().any(is_twin)))
}
