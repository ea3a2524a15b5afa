//! The JSON of a job definition's containers, which is compared by meaning.

use engine::{Definition, JsonExt};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};
use crate::common::{json, modelled};

const CONTAINER: &str = "ContainerProperties";
const ECS: &str = "EcsProperties";
const NODES: &str = "NodeProperties";

pub fn members(definition: Definition) -> Definition {
    definition
        .convert("container_properties", |text| parse(text, CONTAINER).unwrap_or_default(), to_text)
        .convert("ecs_properties", |text| parse(text, ECS).unwrap_or_default(), to_text)
        .convert("node_properties", |text| parse(text, NODES).unwrap_or_default(), to_text)
}

pub fn rules(mut rules: Rules) -> Rules {
    for (path, shape) in
        [("container_properties", CONTAINER), ("ecs_properties", ECS), ("node_properties", NODES)]
    {
        let is_valid = move |text: &Value| parse(text, shape).map(drop);
        rules = rules.normalise(path, json::normalise).check(path, checks::empty_or(is_valid));
    }
    rules
        .ignore_if("container_properties", |change| same(change.old, change.new, CONTAINER))
        .ignore_if("ecs_properties", |change| same(change.old, change.new, ECS))
        .ignore_if("node_properties", |change| same(change.old, change.new, NODES))
}

fn to_text(held: &Json) -> Value {
    let mut properties = held.clone();
    for containers in ["", "nodeRangeProperties.container", "taskProperties.containers"] {
        edit_each(&mut properties, containers, &mut |it| modelled::sort_by_name(it.get_mut("environment")));
    }
    properties.to_string().into()
}

fn parse(text: &Value, shape: &str) -> Result<Json, String> {
    modelled::parse(text.text(), "batch", shape)
}

fn same(old: &Value, new: &Value, shape: &str) -> bool {
    let meaning = |text| {
        let mut properties = parse(text, shape).ok()?;
        as_aws_keeps_it(&mut properties);
        modelled::drop_empties(&mut properties);
        Some(properties)
    };
    meaning(old).is_some_and(|old| Some(old) == meaning(new))
}

/// Containers lie at several depths, and have the same members at each.
fn as_aws_keeps_it(json: &mut Json) {
    fill_in(json, "taskProperties.containers", "essential", true.into());
    match json {
        Json::Array(items) => items.iter_mut().for_each(as_aws_keeps_it),
        Json::Object(members) => {
            members.retain(|name, value| name != "platformVersion" || *value != "LATEST");
            // AWS drops a variable whose value is empty.
            if let Some(Json::Array(variables)) = members.get_mut("environment") {
                variables.retain(|variable| !variable.text("value").is_empty());
            }
            for list in ["containers", "environment", "secrets"] {
                modelled::sort_by_name(members.get_mut(list));
            }
            members.values_mut().for_each(as_aws_keeps_it);
        }
        _ => {}
    }
}
