//! `aws_cloudwatch_metric_stream`.

use engine::{Definition, Status, Unique, call};
use planner::Rules;
use planner::checks::matches;

const STATISTIC: &str = concat!(
    r"(^IQM$)|(^(p|tc|tm|ts|wm)(100|\d{1,2})(\.\d{0,10})?$)|",
    r"(^[ou]\d+(\.\d*)?$)|(^(PR|TC|TM|TS|WM)\(.*:.*\)$)"
);

pub fn define() -> Definition {
    let get = || call("GetMetricStream");
    let is_name = || matches(r"^[\w-]*$", "hold only letters, digits, hyphens and underscores");
    let rules = Rules::default().check("name", is_name()).check("name_prefix", is_name()).check(
        "statistics_configuration.additional_statistics",
        matches(STATISTIC, "be an extended statistic"),
    );
    super::definition()
        .planned_by(rules)
        .named_by("name", "Name")
        .generated_name("name", "terraform-")
        .unique(Unique::adopted(&["name"], "ConflictException", get().sends(&["name"])))
        .holds_no_data()
        .status(Status { at: "State", ready: &["running", "stopped"], ..Status::default() })
        .put(|| call("PutMetricStream"))
        .read(get())
        .delete(call("DeleteMetricStream").then_wait())
}
