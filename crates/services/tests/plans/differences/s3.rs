//! Deliberate differences in the rules of S3's types.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("misplaced retention error", misplaced_retention_error),
    ("prefix beside a condition", prefix_beside_a_condition),
    ("size left out", size_left_out),
    ("no blocked encryption", no_blocked_encryption),
    ("blank etag", blank_etag),
];

/// The peer at times points its error about one argument of a retention, or of a replication time, at another.
fn misplaced_retention_error(it: &Evidence) -> bool {
    let blocks = ["object_lock_configuration.rule.default_retention.", "rule.destination.replication_time."];
    let is_of_retention = |path: &String| blocks.iter().any(|block| path.starts_with(block));
    it.mismatch.aspect == Aspect::Error
        && is_of_retention(&it.mismatch.path)
        && it.ours.errors.iter().any(is_of_retention)
        && it.theirs.errors.iter().any(is_of_retention)
}

/// Beside another condition, the peer drops a configured prefix from its plan, which Terraform then refuses.
fn prefix_beside_a_condition(it: &Evidence) -> bool {
    let rules = it.case.config.get("rule").items();
    let is_configured = rules.iter().any(|rule| *rule.at("filter.prefix") == it.mismatch.ours);
    it.is_plan_of("rule.filter.prefix")
        && is_configured
        && !it.mismatch.ours.is_null()
        && it.mismatch.theirs.is_null()
}

/// When a size is taken out of a filter, the peer plans it as unknown. It can only become null.
fn size_left_out(it: &Evidence) -> bool {
    let sizes = ["rule.filter.object_size_greater_than", "rule.filter.object_size_less_than"];
    sizes.into_iter().any(|path| it.is_plan_of(path))
        && it.mismatch.ours.is_null()
        && it.mismatch.theirs.is_unknown()
}

/// Where a rule changes, the peer plans a list of blocked types that is configured as empty as unknown.
fn no_blocked_encryption(it: &Evidence) -> bool {
    let is_emptied = |rule: &Value| *rule.get("blocked_encryption_types") == Value::List(Vec::new());
    it.is_plan_of("rule") && it.case.config.get("rule").items().iter().any(is_emptied)
}

/// The peer ignores `""` for a computed argument, and yet plans a new version of the object for it.
fn blank_etag(it: &Evidence) -> bool {
    let is_blanked =
        |(name, value): (&String, &Value)| *value == Value::from("") && it.case.prior.get(name).is_set();
    it.is_plan_of("version_id")
        && it.mismatch.theirs.is_unknown()
        && it.case.config.entries().iter().any(is_blanked)
}
