//! `aws_apigatewayv2_stage`.

use engine::{Bulk, Context, Definition, Result, Unique, call, ids};
use planner::{Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const ACCESS_LOG: &str = "access_log_settings";
const DEFAULTS: &str = "default_route_settings";
const ROUTES: &str = "route_settings";
const VARIABLES: &str = "stage_variables";
const SETTINGS: &[&str] =
    &["auto_deploy", "client_certificate_id", DEFAULTS, "deployment_id", "description", ROUTES, VARIABLES];
/// As a key, these let a route that states no logging level keep the one that AWS gave it.
const ROUTE_PARTS: &[&str] = &[
    "data_trace_enabled",
    "detailed_metrics_enabled",
    "logging_level",
    "route_key",
    "throttling_burst_limit",
    "throttling_rate_limit",
];
const LIMITS: [(&str, &str); 2] =
    [("throttling_burst_limit", "ThrottlingBurstLimit"), ("throttling_rate_limit", "ThrottlingRateLimit")];

pub fn define() -> Definition {
    let stop_logging = call("DeleteAccessLogSettings").sends(&[ACCESS_LOG]).implies(&[ACCESS_LOG]);
    super::definition()
        .planned_by(Rules::default().optional_block(DEFAULTS).set_key(ROUTES, ROUTE_PARTS))
        .named_by("name", "StageName")
        .within(&["api_id"])
        .imported_by(ids::split(&["api_id", "name"], "/"))
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::TAKEN, call("GetStage").sends(&["name"])))
        .holds_no_data()
        .create(call("CreateStage").via(&[DEFAULTS, ROUTES], create))
        .read(call("GetStage"))
        .side_read_with(&["invoke_url"], invoke_url)
        .in_bulk(Bulk::kept("GetApi"))
        .update(stop_logging.when(is_set(ACCESS_LOG).not()))
        .update(call("UpdateStage").sends(&[ACCESS_LOG]).when(is_set(ACCESS_LOG)))
        .update(call("UpdateStage").sends_changed(SETTINGS).via(&[DEFAULTS, ROUTES], update))
        .delete(call("DeleteStage"))
        .derive(ROUTES, routes)
        .derive("arn", |cx| super::arn(cx, &format!("/apis/{}/stages/{}", cx.text("api_id"), cx.id())))
        .derive("execution_arn", |cx| {
            cx.arn("execute-api", cx.account(), &format!("{}/{}", cx.text("api_id"), cx.id())).into()
        })
}

async fn invoke_url(cx: Context) -> Result<Value> {
    let host = format!("{}.execute-api.{}.{}", cx.text("api_id"), cx.region, cx.partition().dns_suffix);
    let url = match (super::is_http(&cx).await?, cx.id()) {
        (true, "$default") => format!("https://{host}/"),
        (true, stage) => format!("https://{host}/{stage}"),
        (false, stage) => format!("wss://{host}/{stage}"),
    };
    Ok(Value::object([("invoke_url", url.into())]))
}

fn routes(cx: &Context) -> Value {
    let block = |(key, settings): (&String, &Json)| {
        let block = json!({
            "route_key": key,
            "data_trace_enabled": settings["DataTraceEnabled"],
            "detailed_metrics_enabled": settings["DetailedMetricsEnabled"],
            "logging_level": settings["LoggingLevel"],
            "throttling_burst_limit": settings["ThrottlingBurstLimit"],
            "throttling_rate_limit": settings["ThrottlingRateLimit"],
        });
        Value::from(block)
    };
    cx.found["RouteSettings"].as_object().into_iter().flatten().map(block).collect()
}

async fn create(cx: Context, mut input: Json) -> Result<Json> {
    add_route_settings(&cx, &mut input, |block| cx.get(block).is_set()).await?;
    cx.call("CreateStage", input).await
}

async fn update(cx: Context, mut input: Json) -> Result<Json> {
    add_route_settings(&cx, &mut input, |block| cx.changed(block)).await?;
    if cx.changed(VARIABLES) {
        input["StageVariables"] = super::with_removals(cx.prior.get(VARIABLES), cx.get(VARIABLES));
    }
    for member in dropped_limits(cx.prior.get(DEFAULTS).first(), &input["DefaultRouteSettings"]) {
        if cx.changed(DEFAULTS) {
            input["DefaultRouteSettings"][member] = 0.into();
            cx.warn(
                format!("The stage {} now has a {member} of 0", cx.id()),
                "AWS cannot unset a stage's default limit, and at 0 it throttles every request. Set a higher one.",
            );
        }
    }
    // Only deleting a route's settings unsets a limit.
    let remove = call("DeleteRouteSettings").tolerate(super::NOT_FOUND);
    for old in cx.prior.get(ROUTES).items().iter().filter(|_| cx.changed(ROUTES)) {
        let key = old.get("route_key").text();
        let new = &input["RouteSettings"][key];
        if new.is_null() || !dropped_limits(old, new).is_empty() {
            cx.send(&remove, json!({"ApiId": cx.text("api_id"), "StageName": cx.id(), "RouteKey": key}))
                .await?;
        }
    }
    cx.call("UpdateStage", input).await
}

fn dropped_limits(old: &Value, new: &Json) -> Vec<&'static str> {
    let dropped = LIMITS.iter().filter(|(name, member)| old.get(name).is_set() && new[member].is_null());
    dropped.map(|(_, member)| *member).collect()
}

async fn add_route_settings(cx: &Context, input: &mut Json, is_due: impl Fn(&str) -> bool) -> Result<()> {
    if !is_due(DEFAULTS) && !is_due(ROUTES) {
        return Ok(());
    }
    let is_http = super::is_http(cx).await?;
    if is_due(DEFAULTS) {
        let written = cx.config.get(DEFAULTS).first();
        input["DefaultRouteSettings"] = settings(cx.get(DEFAULTS).first(), written, is_http);
    }
    for block in cx.get(ROUTES).items().iter().filter(|_| is_due(ROUTES)) {
        let key = block.get("route_key");
        let written = cx.config.get(ROUTES).items().iter().find(|it| it.get("route_key") == key);
        input["RouteSettings"][key.text()] = settings(block, written.unwrap_or(block), is_http);
    }
    Ok(())
}

/// A limit of 0 stops all traffic, so it is sent only if it is `written`. HTTP APIs refuse execution logs.
fn settings(block: &Value, written: &Value, is_http: bool) -> Json {
    let mut settings = json!({"DetailedMetricsEnabled": block.get("detailed_metrics_enabled").is_true()});
    for (name, member) in LIMITS {
        let limit = if block.get(name).is_set() { block } else { written };
        settings[member] = limit.get(name).to_json();
    }
    if !is_http {
        settings["DataTraceEnabled"] = block.get("data_trace_enabled").is_true().into();
        settings["LoggingLevel"] = block.get("logging_level").to_json();
    }
    settings
}
