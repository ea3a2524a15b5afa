//! `aws_scheduler_schedule`.

use engine::{Definition, JsonExt, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::time;

const KEY: &[&str] = &["name", "group_name"];
const ID: &[&str] = &["group_name", "name"];
const ECS: &str = "target.ecs_parameters";

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("start_date", checks::rfc3339)
        .check("end_date", checks::rfc3339)
        .same_when("start_date", time::same)
        .same_when("end_date", time::same)
        .optional_block("target.retry_policy")
        .ignore_case("target.ecs_parameters.placement_strategy.field");
    super::definition(rules)
        .keyed_by(KEY, id, ids::split(ID, "/"))
        .unique(Unique::refused(KEY, super::EXISTS, call("GetSchedule")))
        .holds_no_data()
        .create(call("CreateSchedule"))
        .read(call("GetSchedule"))
        .update(call("UpdateSchedule").sends_all())
        .delete(call("DeleteSchedule"))
        .members_in(ECS, &[("network_configuration", "NetworkConfiguration.awsvpcConfiguration")])
        .convert("target.ecs_parameters.network_configuration.assign_public_ip", enabled, is_enabled)
        .convert("target.ecs_parameters.tags", tag_list, tag_map)
}

fn id(schedule: &Value) -> String {
    let group = Some(schedule.get("group_name").text()).filter(|group| !group.is_empty());
    format!("{}/{}", group.unwrap_or("default"), schedule.get("name").text())
}

fn enabled(flag: &Value) -> Json {
    if flag.is_true() { "ENABLED" } else { "DISABLED" }.into()
}

fn is_enabled(word: &Json) -> Value {
    (word == "ENABLED").into()
}

/// The model has a list of maps, each of which is one tag.
fn tag_list(tags: &Value) -> Json {
    tags.entries().iter().map(|(key, value)| json!({"key": key, "value": value.text()})).collect()
}

fn tag_map(tags: &Json) -> Value {
    engine::pairs_to_map(tags.all(""))
}
