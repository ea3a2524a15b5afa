//! `aws_cloudwatch_dashboard`.

use engine::{Definition, Unique, call};
use planner::Rules;
use planner::checks::matches;

use crate::common::json;

const NAME: &str = "dashboard_name";

pub fn define() -> Definition {
    let is_name = matches(r"^[\w-]{1,255}$", "be up to 255 letters, digits, hyphens and underscores");
    super::definition()
        .planned_by(json::rules(Rules::default(), "dashboard_body").check(NAME, is_name))
        .named_by(NAME, "DashboardName")
        .located_by("dashboard_arn")
        .unique(Unique::adopted(&[NAME], "ConflictException", call("GetDashboard").sends(&[NAME])))
        .holds_no_data()
        .put(|| call("PutDashboard"))
        .read(call("GetDashboard"))
        .delete(call("DeleteDashboards"))
}
