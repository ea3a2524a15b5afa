//! Lambda.

mod alias;
mod code_signing_config;
mod event_invoke_config;
mod event_source_mapping;
mod function;
mod function_url;
mod invocation;
mod layer_version;
mod names;
mod permission;
mod provisioned_concurrency_config;
mod recursion_config;

pub use invocation::check_payload;

use std::time::Duration;

use engine::{Call, Context, Definition, Entry, Service, Tagging, call, data, ephemeral, minutes, resource};
use tfplugin::Value;

pub static TYPES: [Entry; 18] = [
    resource(&["aws_lambda_alias"], alias::define),
    data(&["aws_lambda_alias"], alias::lookup),
    resource(&["aws_lambda_code_signing_config"], code_signing_config::define),
    data(&["aws_lambda_code_signing_config"], code_signing_config::lookup),
    resource(&["aws_lambda_event_source_mapping"], event_source_mapping::define),
    resource(&["aws_lambda_function"], function::define),
    data(&["aws_lambda_function"], function::lookup::one),
    resource(&["aws_lambda_function_event_invoke_config"], event_invoke_config::define),
    resource(&["aws_lambda_function_recursion_config"], recursion_config::define),
    resource(&["aws_lambda_function_url"], function_url::define),
    data(&["aws_lambda_function_url"], function_url::lookup),
    data(&["aws_lambda_functions"], function::lookup::plural),
    data(&["aws_lambda_invocation"], invocation::lookup),
    ephemeral(&["aws_lambda_invocation"], invocation::define),
    resource(&["aws_lambda_layer_version"], layer_version::define),
    data(&["aws_lambda_layer_version"], layer_version::lookup),
    resource(&["aws_lambda_permission"], permission::define),
    resource(&["aws_lambda_provisioned_concurrency_config"], provisioned_concurrency_config::define),
];

const GONE: &str = "ResourceNotFoundException";
const EXISTS: &str = "ResourceConflictException: already exists";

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

/// Any type but the function itself.
fn definition() -> Definition {
    Definition::new(service(on_arn("ListTags").at("Tags"))).gone_on(&[GONE])
}

/// A function takes one change at a time, its own or a setting's.
fn patient(operation: &'static str) -> Call {
    call(operation)
        .retry_on("ResourceConflictException: in progress", minutes(5))
        .retry_on("ResourceConflictException: concurrent update", minutes(5))
}

/// The `destination_config` that was read. AWS reports an outcome that has no `destination` as an empty structure.
fn destinations(cx: &Context, destination: &str) -> Value {
    let is_used = |outcome: &Value| outcome.first().get(destination).is_set();
    let outcomes = cx.get("destination_config").first().entries();
    if !outcomes.values().any(is_used) {
        let was_used = cx.prior.get("destination_config").first().entries().values().any(is_used);
        return cx.prior.get("destination_config").items().iter().filter(|_| !was_used).collect();
    }
    let or_none = |outcome: &Value| if is_used(outcome) { outcome.clone() } else { Value::List(Vec::new()) };
    Value::List(vec![Value::object(outcomes.iter().map(|(name, outcome)| (name, or_none(outcome))))])
}
