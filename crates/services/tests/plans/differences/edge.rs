//! Deliberate differences in the rules of the types for APIs, distributions and user pools.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("policy in upper case", policy_in_upper_case),
    ("route's logging level", routes_logging_level),
    ("token units", token_units),
];

/// The peer takes a stored policy in capitals for the configured one. AWS would refuse it, and so never returns it.
fn policy_in_upper_case(it: &Evidence) -> bool {
    it.is_plan_of("policy") && it.case.prior.get("policy").text().contains("\"STATEMENT\"")
}

/// The peer plans an update at every run for a route to which AWS gave a logging level. We keep that level.
fn routes_logging_level(it: &Evidence) -> bool {
    let is_left_to_aws = |new: &Value| {
        let is_given =
            |old: &Value| old.get("route_key") == new.get("route_key") && old.get("logging_level").is_set();
        !new.get("logging_level").is_set() && it.case.prior.get("route_settings").items().iter().any(is_given)
    };
    it.is_plan_of("route_settings") && it.case.config.get("route_settings").items().iter().any(is_left_to_aws)
}

/// The peer checks a token's lifetime against units that it cannot read: it takes one that is left out as no time
/// at all, and fails on one that is unknown. We take the default, or wait. It also reports a wrong unit twice.
fn token_units(it: &Evidence) -> bool {
    let units = it.case.config.get("token_validity_units");
    let is_unread = match it.mismatch.path.as_str() {
        "" => !units.is_wholly_known(),
        "access_token" | "id_token" | "refresh_token" => !it.ours.errors.is_empty(),
        path => path.strip_suffix("_validity").is_some_and(|token| {
            let unit = units.first().get(token);
            !units.is_zero() && (unit.is_null() || unit.is_unknown())
        }),
    };
    it.subject.family == "aws_cognito_user_pool_client" && it.mismatch.aspect == Aspect::Error && is_unread
}
