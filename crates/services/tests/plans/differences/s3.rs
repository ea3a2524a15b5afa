//! Deliberate differences in the rules of S3's types.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("both encryptions", both_encryptions),
    ("misplaced retention error", misplaced_retention_error),
    ("prefix beside a condition", prefix_beside_a_condition),
    ("size left out", size_left_out),
    ("no blocked encryption", no_blocked_encryption),
    ("unknown as unset", unknown_as_unset),
    ("tags without defaults", tags_without_defaults),
    ("late owner", late_owner),
    ("grants beside blank ACL", grants_beside_blank_acl),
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

/// When any rule changes, the peer plans an empty list of blocked types as unknown, in every rule.
fn no_blocked_encryption(it: &Evidence) -> bool {
    let as_empty = |rules: &Value| {
        let mut rules = rules.items().to_vec();
        for rule in rules.iter_mut().filter(|rule| rule.get("blocked_encryption_types").is_unknown()) {
            rule.insert("blocked_encryption_types", Value::List(Vec::new()));
        }
        super::blurred(&Value::List(rules))
    };
    it.subject.family == "aws_s3_bucket_server_side_encryption_configuration"
        && as_empty(&it.mismatch.ours) == as_empty(&it.mismatch.theirs)
}

/// The peer takes an unknown canned ACL, or an unknown redundancy, to be unset. Its plan then cannot hold.
fn unknown_as_unset(it: &Evidence) -> bool {
    let pairs = [("access_control_policy", "acl"), ("data_redundancy", "data_redundancy")];
    pairs.into_iter().any(|(effect, cause)| it.is_plan_of(effect) && it.case.config.get(cause).is_unknown())
}

/// The peer does not know the tags of a new object that does without the default tags.
fn tags_without_defaults(it: &Evidence) -> bool {
    it.is_plan_of("tags_all")
        && it.mismatch.theirs.is_unknown()
        && it.case.config.get("override_provider").is_set()
}

/// Under a real CLI the peer names a missing owner in place, as the case `bucket-settings` shows. Asked
/// directly, it says that this replaces the setting.
fn late_owner(it: &Evidence) -> bool {
    let had_none = *it.case.prior.get("expected_bucket_owner") == Value::from("");
    it.is_plan_of("expected_bucket_owner") && it.mismatch.theirs.is_true() && had_none
}

/// Beside a canned ACL that is not valid, the peer does not also report the grants as a conflict.
fn grants_beside_blank_acl(it: &Evidence) -> bool {
    let is_blank = *it.case.config.get("acl") == Value::from("");
    it.mismatch.aspect == Aspect::Error && it.mismatch.path == "access_control_policy" && is_blank
}

/// The peer ignores `""` for a computed argument, and yet plans a new version of the object for it.
fn blank_etag(it: &Evidence) -> bool {
    let is_blanked =
        |(name, value): (&String, &Value)| *value == Value::from("") && it.case.prior.get(name).is_set();
    it.is_plan_of("version_id")
        && it.mismatch.theirs.is_unknown()
        && it.case.config.entries().iter().any(is_blanked)
}

/// Both refuse an inventory with two kinds of encryption. We blame each of them, and the peer only one.
fn both_encryptions(it: &Evidence) -> bool {
    let has = |kind: &str| it.case.config.at("destination.bucket.encryption").at(kind).is_set();
    it.mismatch.aspect == Aspect::Error && !it.theirs.errors.is_empty() && has("sse_kms") && has("sse_s3")
}
