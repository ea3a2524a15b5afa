//! What a read makes of a domain's description.

use engine::{Context, Definition, JsonExt};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::LOGS;

const SECURITY: &str = "advanced_security_options";
const IDENTITY_CENTER: &str = "identity_center_options";

/// AWS reports what is turned off or at its default, which a configuration may as well leave out.
pub fn as_configured(domain: Definition) -> Definition {
    domain
        .derive("advanced_options", advanced_options)
        .derive(SECURITY, security)
        .derive(IDENTITY_CENTER, |cx| {
            let (held, earlier) = (cx.get(IDENTITY_CENTER), cx.prior.get(IDENTITY_CENTER));
            unless_off(held, earlier, "enabled_api_access")
        })
        .derive(LOGS, published_logs)
}

fn unless_off(held: &Value, earlier: &Value, switch: &str) -> Value {
    match (held.at(switch).is_true(), earlier.at(switch).is_true()) {
        (true, _) => held.clone(),
        (false, true) => Value::List(Vec::new()),
        (false, false) => earlier.items().iter().collect(),
    }
}

fn advanced_options(cx: &Context) -> Value {
    const DEFAULTS: [(&str, &str); 2] =
        [("override_main_response_version", "false"), ("rest.action.multi.allow_explicit_index", "true")];
    let mut options = cx.get("advanced_options").entries().clone();
    let earlier = cx.prior.get("advanced_options");
    options.retain(|key, value| !earlier.get(key).is_null() || !DEFAULTS.contains(&(key, value.text())));
    Value::Map(options)
}

fn security(cx: &Context) -> Value {
    let (mut held, earlier) = (cx.get(SECURITY).first().clone(), cx.prior.get(SECURITY).first());
    if held.is_null() || (earlier.is_null() && !held.get("enabled").is_true()) {
        return Value::List(Vec::new());
    }
    if !held.get("enabled").is_true() {
        held.insert(
            "internal_user_database_enabled",
            earlier.get("internal_user_database_enabled").is_true(),
        );
    }
    held.insert("jwt_options", unless_off(held.get("jwt_options"), earlier.get("jwt_options"), "enabled"));
    Value::List(vec![held])
}

fn published_logs(cx: &Context) -> Value {
    let was_listed =
        |log: &Value| cx.prior.get(LOGS).items().iter().any(|it| it.get("log_type") == log.get("log_type"));
    cx.get(LOGS).items().iter().filter(|log| log.get("enabled").is_true() || was_listed(log)).collect()
}

pub fn logs(options: &Json) -> Value {
    let option = |(kind, log): (&String, &Json)| {
        let group = &log["CloudWatchLogsLogGroupArn"];
        json!({"log_type": kind, "cloudwatch_log_group_arn": group, "enabled": log["Enabled"]})
    };
    options.as_object().into_iter().flatten().map(option).collect()
}

/// A domain in a VPC has its endpoints in a map.
pub fn endpoints(cx: &Context) -> Value {
    let mut endpoints = Value::Map(Default::default());
    for (attribute, public, private) in
        [("endpoint", "Endpoint", "vpc"), ("endpoint_v2", "EndpointV2", "vpcv2")]
    {
        let host = cx.found[public].as_str().or(cx.found.at("Endpoints")[private].as_str());
        endpoints.insert(attribute, host);
        endpoints.insert(&format!("dashboard_{attribute}"), host.map(|host| format!("{host}/_dashboards")));
    }
    endpoints
}
