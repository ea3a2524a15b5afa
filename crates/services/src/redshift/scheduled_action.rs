//! `aws_redshift_scheduled_action`.

use engine::{Definition, JsonExt, Unique, call};
use planner::Rules;
use planner::checks::{matches, rfc3339};

use crate::common::time;

const SETTINGS: &[&str] =
    &["description", "enable", "end_time", "iam_role", "schedule", "start_time", "target_action"];

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", matches("^[0-9a-z-]{1,63}$", "be up to 63 of a to z, digits and hyphens"))
        .check("start_time", rfc3339)
        .check("end_time", rfc3339)
        .same_when("start_time", time::same)
        .same_when("end_time", time::same);
    let describe = || call("DescribeScheduledActions").at("ScheduledActions");
    // The action is replaced whole, and a time cannot be empty.
    let modify = call("ModifyScheduledAction").sends_whole(SETTINGS).adjust(&[], |cx, input| {
        input["ScheduledActionDescription"] = cx.text("description").into();
    });
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("name", "ScheduledActionName")
        .unlocated()
        .unique(Unique::refused(&["name"], "ScheduledActionAlreadyExists", describe().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["ScheduledActionNotFound"])
        .create(call("CreateScheduledAction"))
        .read(describe())
        .update(modify)
        .delete(call("DeleteScheduledAction"))
        .derive("enable", |cx| (cx.found.text("State") == "ACTIVE").into())
}
