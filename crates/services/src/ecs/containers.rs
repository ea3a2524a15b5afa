//! The JSON of container definitions: how it is read, stored and compared.

use aws_client::model::{self, Shape, ShapeKind};
use engine::JsonExt;
use planner::checks;
use serde_json::{Map, Value as Json, json};
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};
use crate::common::json::escape_markup;

/// The containers as AWS takes them. As with the peer, a member's name may be in any letter case, and one that
/// AWS does not know is dropped. An error is the path of a value of the wrong type.
pub fn parse(text: &str) -> Result<Json, String> {
    let written: Json =
        serde_json::from_str(if text.is_empty() { "[]" } else { text }).map_err(|_| String::new())?;
    let shape = model::service("ecs").and_then(|ecs| ecs.shape("ContainerDefinitions"));
    shape.map_or(Ok(written.clone()), |shape| conform(&written, shape))
}

fn conform(written: &Json, shape: Shape) -> Result<Json, String> {
    match (shape.kind(), written, shape.element()) {
        (ShapeKind::Structure, Json::Object(members), _) => conform_members(members, shape),
        (ShapeKind::List, Json::Array(items), Some(element)) => {
            items.iter().filter(|item| !item.is_null()).map(|item| conform(item, element)).collect()
        }
        (ShapeKind::Map, Json::Object(entries), Some(element)) => {
            let value = |value: &Json| if value.is_null() { Ok("".into()) } else { conform(value, element) };
            entries.iter().map(|(key, held)| Ok((key, value(held)?))).collect()
        }
        (ShapeKind::String, Json::String(_), _) | (ShapeKind::Boolean, Json::Bool(_), _) => {
            Ok(written.clone())
        }
        (ShapeKind::Integer, _, _) if written.is_i64() => Ok(written.clone()),
        _ => Err(String::new()),
    }
}

fn conform_members(members: &Map<String, Json>, shape: Shape) -> Result<Json, String> {
    let mut known = json!({});
    for (written, value) in members.iter().filter(|(_, value)| !value.is_null()) {
        let Some((name, member)) = shape.members().find(|(name, _)| name.eq_ignore_ascii_case(written))
        else {
            continue;
        };
        let is_unset = (name == "cpu" && *value == 0) || (*value == "" && !member.enum_values().is_empty());
        if !is_unset {
            known[name] = conform(value, member).map_err(|inner| format!(".{name}{inner}"))?;
        }
    }
    Ok(known)
}

pub fn check(definitions: &Value) -> checks::Outcome {
    let containers = parse(definitions.text()).map_err(|path| match path.strip_prefix('.') {
        Some(path) => format!("give {path} a value of the type that AWS documents"),
        None => "be a JSON list of containers".to_owned(),
    })?;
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

fn sort_by_name(list: Option<&mut Json>) {
    if let Some(Json::Array(items)) = list {
        items.sort_by(|left, right| left.text("name").cmp(right.text("name")));
    }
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

fn drop_empties(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(drop_empties),
        Json::Object(members) => members.retain(|_, member| {
            drop_empties(member);
            ![Json::Null, json!([]), json!({})].contains(member)
        }),
        _ => {}
    }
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
