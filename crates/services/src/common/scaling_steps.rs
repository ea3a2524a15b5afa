//! The steps of a scaling policy, whose bounds are numbers held as text.

use planner::{Rules, checks};
use tfplugin::{Number, Value};

const BOUNDS: [&str; 2] = ["metric_interval_lower_bound", "metric_interval_upper_bound"];

pub fn rules(rules: Rules, steps: &str) -> Rules {
    let checked = |rules: Rules, bound| rules.check(&format!("{steps}.{bound}"), checks::number);
    BOUNDS.into_iter().fold(rules, checked).set_key_with(steps, key)
}

/// `1.0` is `1`.
fn key(step: &Value) -> Value {
    let bound = |name| Number::parse(step.get(name).text()).map_or(Value::Null, Value::Number);
    BOUNDS.map(bound).into_iter().chain([step.get("scaling_adjustment").int().into()]).collect()
}
