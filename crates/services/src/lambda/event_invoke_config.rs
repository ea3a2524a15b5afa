//! `aws_lambda_function_event_invoke_config`.

use engine::{Context, Definition, Unique, call, ids, minutes};
use planner::{Rules, checks};
use tfplugin::Value;

use super::names;

const KEY: &[&str] = &["function_name", "qualifier"];
const DESTINATIONS: &str = "destination_config";

pub fn define() -> Definition {
    // A new destination, or the role's right to reach it, may not show yet.
    let put = || {
        super::patient("PutFunctionEventInvokeConfig")
            .retry_on("InvalidParameterValueException: destination ARN", minutes(2))
    };
    let rules =
        Rules::default().check("function_name", checks::not_zero).check("qualifier", checks::not_zero);
    super::definition()
        .planned_by(rules)
        .keyed_by(KEY, ids::joined_if_set(KEY, ":"), names::split_qualifier)
        .located_by_shared("function_name")
        .unique(Unique::Upsert(KEY))
        .put(put)
        .read(call("GetFunctionEventInvokeConfig"))
        .delete(super::patient("DeleteFunctionEventInvokeConfig"))
        .derive(DESTINATIONS, |cx: &Context| super::destinations(cx, "destination"))
        .derive("qualifier", |cx| Value::from(cx.text("qualifier")))
}
