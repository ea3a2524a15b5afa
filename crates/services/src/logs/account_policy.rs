//! `aws_cloudwatch_log_account_policy`.

use engine::{Definition, Unique, call, ids};
use planner::Rules;

use crate::common::json;

const KEY: &[&str] = &["policy_name", "policy_type"];

pub fn define() -> Definition {
    super::definition()
        .planned_by(json::rules(Rules::default(), "policy_document"))
        .keyed_by(KEY, ids::joined(&["policy_name"], ""), ids::split(KEY, ":"))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .put(|| call("PutAccountPolicy"))
        .read(call("DescribeAccountPolicies").at("accountPolicies"))
        .picked_by(&["policy_name"])
        .delete(call("DeleteAccountPolicy"))
        .with(|policy| json::document(policy, "policy_document"))
}
