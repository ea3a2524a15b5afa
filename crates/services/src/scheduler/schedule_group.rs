//! `aws_scheduler_schedule_group`.

use engine::{Definition, Status, Unique, call};
use planner::Rules;

pub fn define() -> Definition {
    super::definition(Rules::default())
        .named_by("name", "Name")
        .unique(Unique::refused(&["name"], super::EXISTS, call("GetScheduleGroup").sends(&["name"])))
        // Its schedules go with it.
        .holds_data()
        .status(Status { at: "State", ready: &["ACTIVE"], ..Status::default() })
        .create(call("CreateScheduleGroup"))
        .read(call("GetScheduleGroup"))
        .delete(call("DeleteScheduleGroup").then_wait())
}
