//! The JSON of container definitions: how it is read, stored and compared.

use engine::JsonExt;
use planner::checks;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};
use crate::common::json::escape_markup;
use crate::common::modelled::{self, drop_empties, sort_by_name};

pub fn parse(text: &str) -> Result<Json, String> {
    let mut containers =
        modelled::parse(if text.is_empty() { "[]" } else { text }, "ecs", "ContainerDefinitions")?;
    edit_each(&mut containers, "", &mut |container| {
        if let Json::Object(members) = container {
            members.retain(|name, value| name != "cpu" || *value != 0);
        }
    });
    Ok(containers)
}

pub fn check(definitions: &Value) -> checks::Outcome {
    let containers = parse(definitions.text())?;
    checks::must(containers.all("").iter().all(|it| **it != json!({})), "not hold an empty container")?;
    let is_valid = |it: &&Json| **it == "enabled" || **it == "disabled";
    let consistencies = containers.all("versionConsistency");
    checks::must(consistencies.iter().all(is_valid), "have a versionConsistency of enabled or disabled")
}

/// The text that a plan holds.
pub fn normalise(definitions: &Value) -> Value {
    match parse(definitions.text()) {
        Ok(containers) => escape_markup(&ordered(containers).to_string()).into(),
        Err(_) => definitions.clone(),
    }
}

/// The text that a read gives.
pub fn from_aws(containers: &Json) -> Value {
    parse(&containers.to_string()).map(|containers| ordered(containers).to_string()).ok().into()
}

/// AWS returns these lists in an order of its own.
fn ordered(mut containers: Json) -> Json {
    sort_by_name(Some(&mut containers));
    edit_each(&mut containers, "", &mut |container| {
        sort_by_name(container.get_mut("environment"));
        sort_by_name(container.get_mut("secrets"));
    });
    containers
}

pub fn same(old: &Value, new: &Value, network_mode: &str) -> bool {
    let meaning = |text: &Value| meaning(text, network_mode).filter(|_| text.is_set());
    meaning(old).is_some_and(|old| Some(old) == meaning(new))
}

/// The containers with all that AWS fills in.
fn meaning(definitions: &Value, network_mode: &str) -> Option<Json> {
    let mut containers = ordered(parse(definitions.text()).ok()?);
    fill_in(&mut containers, "", "essential", true.into());
    for (member, default) in [("interval", 30), ("retries", 3), ("timeout", 5)] {
        fill_in(&mut containers, "healthCheck", member, default.into());
    }
    fill_in(&mut containers, "portMappings", "protocol", "tcp".into());
    edit_each(&mut containers, "portMappings", &mut |mapping| {
        if mapping["hostPort"].is_null() || mapping["hostPort"] == 0 {
            let is_direct = matches!(network_mode, "awsvpc" | "host");
            mapping["hostPort"] = if is_direct { mapping["containerPort"].clone() } else { Json::Null };
        }
    });
    edit_each(&mut containers, "", &mut |container| {
        if container["firelensConfiguration"].is_object() {
            fill_in(container, "", "user", "0".into());
        }
    });
    drop_empties(&mut containers);
    Some(containers)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(left: &Json, right: &Json, network_mode: &str) -> bool {
        same(&left.to_string().into(), &right.to_string().into(), network_mode)
    }

    #[test]
    fn what_aws_fills_in_is_no_change() {
        let (first, second) = (json!({"name": "A", "value": "1"}), json!({"name": "B", "value": "2"}));
        let written =
            json!([{"Name": "web", "environment": [second, first], "portMappings": [{"containerPort": 80}]}]);
        let held = json!([{
            "name": "web", "cpu": 0, "essential": true, "mountPoints": [], "environment": [first, second],
            "portMappings": [{"containerPort": 80, "hostPort": 80, "protocol": "tcp"}],
        }]);
        assert!(agree(&written, &held, "awsvpc"));
        assert!(!agree(&written, &held, "bridge"));
    }

    #[test]
    fn the_order_of_a_command_and_an_empty_value_count() {
        assert!(!agree(&json!([{"command": ["a", "b"]}]), &json!([{"command": ["b", "a"]}]), ""));
        assert!(!agree(&json!([{"name": "a", "dockerLabels": {"a": ""}}]), &json!([{"name": "a"}]), ""));
    }

    #[test]
    fn a_value_of_the_wrong_type_is_named() {
        let written = json!([{"portMappings": [{"containerPort": "80"}]}]).to_string();
        assert!(check(&written.into()).unwrap_err().contains("portMappings.containerPort"));
    }
}
