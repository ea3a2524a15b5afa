//! `aws_api_gateway_stage`.

use engine::{Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::Value as Json;
use tfplugin::Value;

use super::patch::{self, Field, remove_if_unset, replace, replace_if_set};

const KEY: &[&str] = &["rest_api_id", "stage_name"];
const CANARY: &str = "canary_settings";
const CACHE: Status = Status {
    at: "cacheClusterStatus",
    ready: &["AVAILABLE", "NOT_AVAILABLE", "DELETE_IN_PROGRESS", ""],
    failed: &[],
    gone: &[],
    reason_at: "",
};
const FIELDS: &[Field] = &[
    ("access_log_settings", "/accessLogSettings", remove_if_unset),
    ("access_log_settings.destination_arn", "/accessLogSettings/destinationArn", replace_if_set),
    ("access_log_settings.format", "/accessLogSettings/format", replace_if_set),
    ("cache_cluster_enabled", "/cacheClusterEnabled", replace),
    ("cache_cluster_size", "/cacheClusterSize", replace_if_set),
    (CANARY, "/canarySettings", canary),
    ("client_certificate_id", "/clientCertificateId", replace),
    ("deployment_id", "/deploymentId", replace),
    ("description", "/description", replace),
    ("documentation_version", "/documentationVersion", replace),
    ("variables", "/variables", patch::variables),
    ("xray_tracing_enabled", "/tracingEnabled", replace),
];
const CANARY_FIELDS: &[Field] = &[
    ("deployment_id", "/canarySettings/deploymentId", replace),
    ("percent_traffic", "/canarySettings/percentTraffic", replace),
    ("stage_variable_overrides", "/canarySettings/stageVariableOverrides", patch::variables),
    ("use_stage_cache", "/canarySettings/useStageCache", replace),
];

pub fn define() -> Definition {
    super::keyed_by("ags-", KEY)
        .located_by("arn")
        .unique(Unique::refused(KEY, super::TAKEN, call("GetStage")))
        // Its methods' settings, and its place in usage plans, go with it.
        .holds_data()
        .status(CACHE)
        .allowed(minutes(90))
        .create(call("CreateStage"))
        .read(call("GetStage"))
        .update(patch::by_hand("UpdateStage", FIELDS, update).then_wait())
        .delete(call("DeleteStage"))
        .member("xray_tracing_enabled", "tracingEnabled")
        .derive_several(&["arn", "execution_arn", "invoke_url"], addresses)
        .derive_several(&[], without_cache)
}

fn canary(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    if !new.is_set() {
        return remove_if_unset(pointer, old, new);
    }
    let is_set = |(name, ..): &&Field| old.first().get(name).is_set() || !new.first().get(name).is_null();
    patch::between(CANARY_FIELDS.iter().filter(is_set), old.first(), new.first())
}

/// A cache that is turned on again needs its size, though that has not changed.
async fn update(cx: Context, input: Json) -> Result<Json> {
    let turns_on = cx.changed("cache_cluster_enabled") && cx.get("cache_cluster_enabled").is_true();
    let due =
        FIELDS.iter().filter(|(path, ..)| cx.changed(path) || (turns_on && *path == "cache_cluster_size"));
    patch::apply(&cx, "UpdateStage", input, patch::between(due, &cx.prior, &cx.object)).await
}

fn addresses(cx: &Context) -> Value {
    let (api, stage) = (cx.text("rest_api_id"), cx.text("stage_name"));
    let url = format!("https://{api}.execute-api.{}.{}/{stage}", cx.region, cx.partition().dns_suffix);
    Value::object([
        ("arn", super::arn(cx, &format!("/restapis/{api}/stages/{stage}"))),
        ("execution_arn", cx.arn("execute-api", cx.account(), &format!("{api}/{stage}")).into()),
        ("invoke_url", url.into()),
    ])
}

/// AWS goes on reporting a cache while it is being deleted, and its size for good.
fn without_cache(cx: &Context) -> Value {
    if cx.get("cache_cluster_enabled").is_true() && cx.found.text(CACHE.at) != "DELETE_IN_PROGRESS" {
        return Value::Null;
    }
    let size = cx.prior.get("cache_cluster_size").text();
    Value::object([("cache_cluster_enabled", false.into()), ("cache_cluster_size", size.into())])
}
