//! `aws_lambda_event_source_mapping`.

mod plan;

use engine::{Call, Context, Definition, JsonExt, Status, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SETTINGS: &[&str] = &[
    "batch_size",
    "bisect_batch_on_function_error",
    "destination_config",
    "document_db_event_source_config",
    "enabled",
    "filter_criteria",
    "function_name",
    "function_response_types",
    "kms_key_arn",
    "maximum_batching_window_in_seconds",
    "maximum_record_age_in_seconds",
    "maximum_retry_attempts",
    "metrics_config",
    "parallelization_factor",
    "provisioned_poller_config",
    "scaling_config",
    "source_access_configuration",
    "tumbling_window_in_seconds",
];
/// An empty structure clears each of these, and AWS may then report it so.
const EMPTIED: [(&str, &str); 4] = [
    ("filter_criteria", "FilterCriteria"),
    ("metrics_config", "MetricsConfig"),
    ("provisioned_poller_config", "ProvisionedPollerConfig"),
    ("scaling_config", "ScalingConfig"),
];
const EMPTIED_NAMES: &[&str] = &[EMPTIED[0].0, EMPTIED[1].0, EMPTIED[2].0, EMPTIED[3].0];

pub fn define() -> Definition {
    let list = || call("ListEventSourceMappings").at("EventSourceMappings");
    let place = &["event_source_arn", "function_name"];
    let update = patient("UpdateEventSourceMapping").sends_changed(SETTINGS).adjust(&[], spell_removals);
    super::definition()
        .planned_by(plan::rules())
        .identified_by("UUID")
        .located_by("function_arn")
        .unique(Unique::refused(place, "ResourceConflictException: already exists", list().sends(place)))
        // It holds its position in the stream.
        .holds_data()
        .status(Status { at: "State", ready: &["Enabled", "Disabled"], ..Status::default() })
        .allowed(minutes(10))
        .create(patient("CreateEventSourceMapping"))
        .read(call("GetEventSourceMapping"))
        .listed_by(list())
        .update(update.then_wait())
        .delete(patient("DeleteEventSourceMapping").then_wait())
        .members(&[
            ("arn", "EventSourceMappingArn"),
            ("destination_config.on_failure.destination_arn", "Destination"),
            ("function_name", "FunctionName"),
            ("function_name", "FunctionArn"),
        ])
        .convert("self_managed_event_source.endpoints", split_endpoints, join_endpoints)
        .derive("enabled", is_enabled)
        .derive("destination_config", |cx| super::destinations(cx, "destination_arn"))
        .derive_several(EMPTIED_NAMES, without_empty_blocks)
}

/// A mapping takes one change at a time, and a role's right to read its source may not show yet.
fn patient(operation: &'static str) -> Call {
    call(operation)
        .blocked_by("ResourceInUseException")
        .retry_on("InvalidParameterValueException: ensure the role can perform", minutes(5))
}

fn spell_removals(cx: &Context, input: &mut Json) {
    for (attribute, member) in EMPTIED {
        if cx.changed(attribute) && is_empty(cx.get(attribute)) {
            input[member] = if member == "MetricsConfig" { json!({"Metrics": []}) } else { json!({}) };
        }
    }
    if input["BatchSize"] == 0 {
        input["BatchSize"] = plan::default_batch_size(cx.get("event_source_arn")).into();
    }
}

fn is_empty(block: &Value) -> bool {
    !block.first().entries().values().any(Value::is_set)
}

/// A block that was written empty stays so.
fn without_empty_blocks(cx: &Context) -> Value {
    let block = |name: &str| match (is_empty(cx.get(name)), is_empty(cx.prior.get(name))) {
        (false, _) => cx.get(name).clone(),
        (true, true) => cx.prior.get(name).items().iter().collect(),
        (true, false) => Value::List(Vec::new()),
    };
    Value::object(EMPTIED_NAMES.iter().map(|name| (*name, block(name))))
}

/// While a change is under way, the state does not tell.
fn is_enabled(cx: &Context) -> Value {
    match cx.found.text("State") {
        "Enabled" | "Enabling" => true.into(),
        "Disabled" | "Disabling" => false.into(),
        _ => cx.prior.get("enabled").clone(),
    }
}

fn split_endpoints(endpoints: &Value) -> Json {
    endpoints
        .entries()
        .iter()
        .map(|(kind, hosts)| (kind, hosts.text().split(',').collect::<Json>()))
        .collect()
}

fn join_endpoints(endpoints: &Json) -> Value {
    let joined = |hosts: &Json| hosts.all("").iter().map(|host| host.text("")).collect::<Vec<_>>().join(",");
    Value::object(
        endpoints.as_object().into_iter().flatten().map(|(kind, hosts)| (kind, joined(hosts).into())),
    )
}
