//! JSON text that spells out a structure of an API, such as a container's definition.

use aws_client::model::{self, Shape, ShapeKind};
use engine::JsonExt;
use planner::checks;
use serde_json::{Map, Value as Json, json};

/// The text as the service's `shape` takes it. As with the peer, a member's name may be in any letter case, and one
/// that AWS does not know is dropped. An error finishes "The value must …".
pub fn parse(text: &str, service: &str, shape: &str) -> Result<Json, String> {
    checks::json(&text.into())?;
    let written: Json = serde_json::from_str(text).unwrap_or_default();
    let Some(shape) = model::service(service).and_then(|model| model.shape(shape)) else {
        return Ok(written);
    };
    conform(&written, shape).map_err(|path| match path.strip_prefix('.') {
        Some(path) => format!("give {path} a value of the type that AWS documents"),
        None => "have the form that AWS documents".to_owned(),
    })
}

/// An error is the path of a value of the wrong type.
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
        let is_unset = *value == "" && !member.enum_values().is_empty();
        if !is_unset {
            known[name] = conform(value, member).map_err(|inner| format!(".{name}{inner}"))?;
        }
    }
    Ok(known)
}

pub fn sort_by_name(list: Option<&mut Json>) {
    if let Some(Json::Array(items)) = list {
        items.sort_by(|left, right| left.text("name").cmp(right.text("name")));
    }
}

/// To AWS, an empty list or structure is the same as none.
pub fn drop_empties(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(drop_empties),
        Json::Object(members) => members.retain(|_, member| {
            drop_empties(member);
            ![Json::Null, json!([]), json!({})].contains(member)
        }),
        _ => {}
    }
}
