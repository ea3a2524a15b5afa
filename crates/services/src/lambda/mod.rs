//! Lambda.

mod ephemeral_invocation;
mod function;
mod permission;

use std::time::Duration;

use engine::{Call, Entry, Service, Tagging, call, data, ephemeral, minutes, resource};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub static TYPES: [Entry; 5] = [
    data(&["aws_lambda_function"], function::lookup::one),
    data(&["aws_lambda_functions"], function::lookup::plural),
    ephemeral(&["aws_lambda_invocation"], ephemeral_invocation::define),
    resource(&["aws_lambda_function"], function::define),
    resource(&["aws_lambda_permission"], permission::define),
];

const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidParameterValueException: cannot be assumed by Lambda", minutes(5)),
    ("InvalidParameterValueException: execution role does not have permissions", minutes(5)),
    ("InvalidParameterValueException: KMS key is invalid for CreateGrant", minutes(5)),
    ("InvalidParameterValueException: throttled by EC2", minutes(10)),
];

fn on_arn(operation: &'static str) -> Call {
    call(operation).sends(&["arn"]).member("arn", "Resource")
}

/// Some of Lambda's reads return the tags, so each type says how they are listed.
fn service(list_tags: Call) -> Service {
    let tagging =
        Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list: Some(list_tags) };
    Service { name: "lambda", tagging: Some(tagging), unseen: UNSEEN }
}

fn is_function_name() -> impl Fn(&Value) -> Outcome {
    const NAME: &str = concat!(
        r"^(arn:[\w-]+:lambda:)?([a-z]{2,4}-([a-z]+-){1,2}\d{1,2}:)?(\d{12}:)?(function:)?",
        r"[\w-]+(:(\$LATEST|[\w-]+))?$"
    );
    matches(NAME, "be a function's name or ARN")
}
