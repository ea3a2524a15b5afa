//! `aws_dynamodb_resource_policy`, of a table or a stream.

use engine::{Definition, Unique, call, minutes};
use planner::{Rules, checks};

use crate::common::policy;

const KEY: &[&str] = &["resource_arn"];
const CONFIRM: &str = "confirm_remove_self_resource_access";

pub fn define() -> Definition {
    // A principal that was just made may not show yet.
    let put = || {
        super::in_turn(call("PutResourcePolicy"))
            .retry_on("ValidationException: Invalid principal", minutes(2))
    };
    Definition::new(super::service())
        .planned_by(Rules::default().check("policy", checks::json).same_when("policy", policy::same))
        .joined_key(KEY, ",")
        .located_by("resource_arn")
        .unique(Unique::Upsert(KEY))
        .gone_on(&["PolicyNotFoundException", "ResourceNotFoundException"])
        .put(put)
        .read(call("GetResourcePolicy"))
        .delete(super::in_turn(call("DeleteResourcePolicy")))
        .unreadable(&[CONFIRM])
        .imported_with(CONFIRM, false)
}
