//! `aws_cloudwatch_event_bus`, and its data sources.

use engine::{Definition, Unique, call};
use planner::Rules;
use planner::checks::{matches, must};

use super::on_bus::DEFAULT;

const SETTINGS: &[&str] = &["dead_letter_config", "description", "kms_key_identifier", "log_config"];

pub fn define() -> Definition {
    let describe = || call("DescribeEventBus");
    let rules = Rules::default()
        .check("name", |name| must(name.text() != DEFAULT, "not be \"default\", which every account has"))
        .check("event_source_name", matches(r"^aws\.partner(/[\w.-]+){2,}$", "be a partner's event source"));
    super::definition()
        .planned_by(rules)
        .named_by("name", "Name")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, describe().sends(&["name"])))
        // Its permissions go with it.
        .holds_data()
        .create(call("CreateEventBus"))
        .read(describe())
        .update(call("UpdateEventBus").sends_whole(SETTINGS).adjust(&[], |cx, input| {
            input["Description"] = cx.text("description").into();
        }))
        .delete(call("DeleteEventBus"))
        .unreadable(&["event_source_name"])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    super::definition().search(call("ListEventBuses"))
}
