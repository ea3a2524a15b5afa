//! `aws_api_gateway_method_settings`, an entry in its stage's settings.

use engine::{Bulk, Context, Definition, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patch;

const KEY: &[&str] = &["rest_api_id", "stage_name", "method_path"];
/// Each setting's attribute, the end of its pointer, and its member.
const SETTINGS: [(&str, &str, &str); 10] = [
    ("cache_data_encrypted", "caching/dataEncrypted", "cacheDataEncrypted"),
    ("cache_ttl_in_seconds", "caching/ttlInSeconds", "cacheTtlInSeconds"),
    ("caching_enabled", "caching/enabled", "cachingEnabled"),
    ("data_trace_enabled", "logging/dataTrace", "dataTraceEnabled"),
    ("logging_level", "logging/loglevel", "loggingLevel"),
    ("metrics_enabled", "metrics/enabled", "metricsEnabled"),
    (
        "require_authorization_for_cache_control",
        "caching/requireAuthorizationForCacheControl",
        "requireAuthorizationForCacheControl",
    ),
    ("throttling_burst_limit", "throttling/burstLimit", "throttlingBurstLimit"),
    ("throttling_rate_limit", "throttling/rateLimit", "throttlingRateLimit"),
    (
        "unauthorized_cache_control_header_strategy",
        "caching/unauthorizedCacheControlHeaderStrategy",
        "unauthorizedCacheControlHeaderStrategy",
    ),
];

pub fn define() -> Definition {
    let delete = call("UpdateStage")
        .adjust(&[], |cx, input| input["patchOperations"] = json!([patch::remove(&pointer(cx))]))
        .tolerate("BadRequestException: no method setting");
    super::keyed_by("", KEY)
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .put(|| call("UpdateStage").via(&["method_path", "settings"], write))
        .read(
            call("GetStage").keeping(|cx, stage| stage["methodSettings"][cx.text("method_path")].is_object()),
        )
        .in_bulk(Bulk::kept("GetStage"))
        .delete(delete)
        .derive("settings", read)
}

fn pointer(cx: &Context) -> String {
    format!("/{}", cx.text("method_path"))
}

async fn write(cx: Context, input: Json) -> Result<Json> {
    let operations = SETTINGS.iter().flat_map(|(name, end, _)| {
        let path = format!("settings.{name}");
        let value = if cx.creating || cx.changed(&path) { cx.get(&path) } else { &Value::Null };
        patch::replace_if_set(&format!("{}/{end}", pointer(&cx)), &Value::Null, value)
    });
    patch::apply(&cx, "UpdateStage", input, operations.collect()).await
}

fn read(cx: &Context) -> Value {
    let held = &cx.found["methodSettings"][cx.text("method_path")];
    Value::List(vec![Value::object(SETTINGS.map(|(name, _, member)| (name, Value::from(&held[member]))))])
}
