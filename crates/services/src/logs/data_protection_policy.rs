//! `aws_cloudwatch_log_data_protection_policy`.

use engine::{Definition, Unique, call};
use planner::Rules;

use crate::common::json;

pub fn define() -> Definition {
    let rules =
        json::rules(Rules::default(), "policy_document").check("log_group_name", super::is_group_name());
    super::definition()
        .planned_by(rules)
        .named_by("log_group_name", "logGroupIdentifier")
        .unlocated()
        .unique(Unique::Upsert(&["log_group_name"]))
        .put(|| call("PutDataProtectionPolicy"))
        .read(call("GetDataProtectionPolicy"))
        .gone_without("policyDocument")
        .delete(call("DeleteDataProtectionPolicy"))
        .with(|policy| json::document(policy, "policy_document"))
}
