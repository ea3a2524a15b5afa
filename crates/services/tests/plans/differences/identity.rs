//! Deliberate differences in the rules of IAM's, KMS's and Secrets Manager's types.

use super::{Difference, Evidence};
use crate::answer::Aspect;
use tfplugin::Value;

pub const DIFFERENCES: &[Difference] = &[
    ("same certificate", same_certificate),
    ("same expiry", same_expiry),
    ("default key of a replica", default_key_of_a_replica),
    ("text after a write-only one", text_after_a_write_only_one),
    ("empty constraints", empty_constraints),
    ("colon in a role's name", colon_in_a_name),
];

fn is_of(it: &Evidence, ending: &str) -> bool {
    it.subject.family.ends_with(ending)
}

/// The peer replaces an uploaded certificate, on every apply, whose text has a carriage return or outer space.
fn same_certificate(it: &Evidence) -> bool {
    let bare = |pem: &tfplugin::Value| pem.text().trim().replace('\r', "");
    let is_same =
        |path| it.is_plan_of(path) && bare(it.case.prior.get(path)) == bare(it.case.config.get(path));
    (is_of(it, "server_certificate") || is_of(it, "signing_certificate"))
        && ["certificate_body", "certificate_chain", "private_key"].into_iter().any(is_same)
}

/// AWS returns the time in UTC, so the peer imports the material again on every apply if it has an offset.
fn same_expiry(it: &Evidence) -> bool {
    let instant = |object: &tfplugin::Value| object.get("valid_to").text().parse::<jiff::Timestamp>().ok();
    is_of(it, "external_key")
        && it.is_plan_of("valid_to")
        && instant(&it.case.prior) == instant(&it.case.config)
}

/// The default key is one, whether named, left out or empty. The peer plans another replica for each spelling.
fn default_key_of_a_replica(it: &Evidence) -> bool {
    let replicas = it.case.config.get("replica").items();
    let regions: std::collections::BTreeSet<_> =
        replicas.iter().map(|replica| replica.get("region")).collect();
    let is_default = |key: &Value| ["".into(), "alias/aws/secretsmanager".into()].contains(key);
    is_of(it, "secretsmanager_secret")
        && it.is_plan_of("replica")
        && (regions.len() < replicas.len()
            || replicas.iter().any(|replica| is_default(replica.get("kms_key_id"))))
}

/// A version cannot change, and the plan cannot tell whether it holds the new text already. The peer plans an update.
fn text_after_a_write_only_one(it: &Evidence) -> bool {
    is_of(it, "secret_version")
        && it.is_plan_of("secret_string")
        && it.case.prior.get("secret_string").is_zero()
}

/// The peer replaces a grant for an empty block that has not changed.
fn empty_constraints(it: &Evidence) -> bool {
    let is_empty = |block: &tfplugin::Value| block.entries().values().all(tfplugin::Value::is_zero);
    is_of(it, "kms_grant")
        && it.is_plan_of("constraints")
        && it.case.config.get("constraints").items().iter().any(is_empty)
}

/// The peer looks only at how a role's name begins, and leaves the rest for AWS to refuse.
fn colon_in_a_name(it: &Evidence) -> bool {
    let is_refused_by_aws = it.case.config.get(&it.mismatch.path).text().contains([':', ' ']);
    it.mismatch.aspect == Aspect::Error
        && is_of(it, "iam_role_policy")
        && it.mismatch.path == "role"
        && is_refused_by_aws
}
