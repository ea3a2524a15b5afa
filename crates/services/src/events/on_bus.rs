//! What lies on an event bus. Its id leaves out the default bus, and a bus's own name may hold slashes.

use engine::{Error, Result};
use planner::Rules;
use planner::checks::matches;
use tfplugin::Value;

pub const BUS: &str = "event_bus_name";
pub const DEFAULT: &str = "default";

pub fn rules() -> Rules {
    let name_or_arn = r"^(arn:aws[\w-]*:events:[a-z]{2,4}-[a-z]+-[\w-]+:\d{12}:event-bus/)?[\w./-]+$";
    Rules::default().check(BUS, matches(name_or_arn, "be an event bus's name or ARN"))
}

pub fn id(names: &'static [&'static str], separator: &'static str) -> impl Fn(&Value) -> String {
    move |object| {
        let bus = Some(object.get(BUS).text()).filter(|bus| !["", DEFAULT].contains(bus));
        let parts: Vec<&str> =
            bus.into_iter().chain(names.iter().map(|name| object.get(name).text())).collect();
        parts.join(separator)
    }
}

pub fn parse_id(names: &'static [&'static str]) -> impl Fn(&str) -> Result<Value> {
    move |id| {
        let parts: Vec<&str> = id.rsplitn(names.len() + 1, '/').collect();
        if parts.len() < names.len() || parts.contains(&"") {
            let form = names.join("/").to_uppercase();
            return Err(Error::Failed(format!("{id:?} is not [EVENT_BUS_NAME/]{form}.")));
        }
        let attributes = names.iter().rev().chain([&BUS]).copied();
        Ok(Value::object(attributes.zip(parts.into_iter().chain([DEFAULT]).map(Value::from))))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_bus_is_all_that_comes_first() {
        let parse = |id| parse_id(&["rule", "target_id"])(id).map(|key| key.to_json()).ok();
        assert_eq!(parse("a/b"), Some(json!({BUS: "default", "rule": "a", "target_id": "b"})));
        assert_eq!(parse("aws.partner/x/a/b").unwrap()[BUS], "aws.partner/x");
        assert_eq!((parse("a"), parse("a//b")), (None, None));
    }
}
