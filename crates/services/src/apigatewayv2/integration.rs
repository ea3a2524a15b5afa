//! `aws_apigatewayv2_integration`.

use engine::{Context, Definition, Unique, call};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const REQUEST: &str = "request_parameters";
const RESPONSE: &str = "response_parameters";
const SETTINGS: &[&str] = &[
    "connection_id",
    "connection_type",
    "content_handling_strategy",
    "credentials_arn",
    "description",
    "integration_method",
    "integration_uri",
    "passthrough_behavior",
    "payload_format_version",
    REQUEST,
    "request_templates",
    RESPONSE,
    "template_selection_expression",
    "timeout_milliseconds",
    "tls_config",
];

pub fn define() -> Definition {
    let update = call("UpdateIntegration")
        .sends_changed(SETTINGS)
        .along_with(&["integration_type", "integration_subtype"])
        .adjust(&[], remove_parameters);
    super::part("IntegrationId", &["api_id", "id"])
        .planned_by(rules())
        .unique(Unique::Not)
        .create(call("CreateIntegration"))
        .read(call("GetIntegration"))
        .update(update)
        .delete(call("DeleteIntegration"))
        .member("timeout_milliseconds", "TimeoutInMillis")
        .convert(RESPONSE, by_status, as_blocks)
}

fn rules() -> Rules {
    Rules::default()
        // A function is always called by POST.
        .ignore_if("integration_method", |it| {
            it.get("integration_type").text().starts_with("AWS")
                && it.old.text() == "POST"
                && it.new.is_zero()
        })
        // Only WebSocket APIs have it.
        .defaults_to("passthrough_behavior", "WHEN_NO_MATCH")
        .ignore_if("passthrough_behavior", |it| it.old.is_zero() && it.new.text() == "WHEN_NO_MATCH")
}

fn by_status(blocks: &Value) -> Json {
    blocks.items().iter().map(|it| (it.get("status_code").text(), it.get("mappings").to_json())).collect()
}

fn as_blocks(statuses: &Json) -> Value {
    let block = |(status, mappings)| Value::from(json!({"status_code": status, "mappings": mappings}));
    statuses.as_object().into_iter().flatten().map(block).collect()
}

fn remove_parameters(cx: &Context, input: &mut Json) {
    // An integration with an AWS service needs its parameters in each update.
    if cx.changed(REQUEST) || cx.get("integration_subtype").is_set() {
        input["RequestParameters"] = super::with_removals(cx.prior.get(REQUEST), cx.get(REQUEST));
    }
    if cx.changed(RESPONSE) {
        let wanted = Value::from(by_status(cx.get(RESPONSE)));
        for (status, old) in Value::from(by_status(cx.prior.get(RESPONSE))).entries() {
            input["ResponseParameters"][status] = match wanted.get(status) {
                Value::Null => json!({}),
                new => super::with_removals(old, new),
            };
        }
    }
}
