//! Lambda.

mod ephemeral_invocation;
mod function;

use std::time::Duration;

use engine::{Call, Entry, Service, Tagging, call, ephemeral, minutes, resource};

pub static TYPES: [Entry; 2] = [
    ephemeral(&["aws_lambda_invocation"], ephemeral_invocation::define),
    resource(&["aws_lambda_function"], function::define),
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
