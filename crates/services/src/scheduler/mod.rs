//! EventBridge Scheduler.

mod schedule;
mod schedule_group;

use engine::{Definition, Entry, Service, Tagging, minutes, resource};
use planner::Rules;
use planner::checks::matches;

pub static TYPES: [Entry; 2] = [
    resource(&["aws_scheduler_schedule"], schedule::define),
    resource(&["aws_scheduler_schedule_group"], schedule_group::define),
];

const EXISTS: &str = "ConflictException";

fn definition(rules: Rules) -> Definition {
    let is_name = || matches(r"^[\w.-]+$", "hold only letters, digits and . _ -");
    let tagging = Some(Tagging::by("arn", "ResourceArn", "Tags"));
    let unseen = &const { [("ValidationException: to assume the role", minutes(2))] };
    Definition::new(Service { name: "scheduler", tagging, unseen })
        .planned_by(rules.check("name", is_name()).check("name_prefix", is_name()))
        .located_by("arn")
        .generated_name("name", "terraform-")
        .gone_on(&["ResourceNotFoundException"])
}
