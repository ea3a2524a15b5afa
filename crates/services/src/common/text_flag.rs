//! Flags that the schema holds as text, so that `""` can mean unset.

use planner::{Rules, checks};
use tfplugin::Value;

pub fn rules(rules: Rules, path: &str) -> Rules {
    let is_flag = |value: &Value| checks::must(parse(value).is_some(), "be true or false");
    rules
        .check(path, checks::empty_or(is_flag))
        .same_when(path, |old, new| parse(old).is_some() && parse(old) == parse(new))
}

fn parse(flag: &Value) -> Option<bool> {
    match flag.text() {
        "true" | "True" | "TRUE" | "t" | "T" | "1" => Some(true),
        "false" | "False" | "FALSE" | "f" | "F" | "0" => Some(false),
        _ => None,
    }
}
