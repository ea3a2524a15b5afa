//! `aws_api_gateway_usage_plan` and `aws_api_gateway_usage_plan_key`.

use std::collections::BTreeMap;

use engine::{Context, Definition, JsonExt, Result, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patch::{self, Field, operation, remove_if_unset, replace, replace_if_set};

const FIELDS: &[Field] = &[
    ("api_stages", "/apiStages", stages),
    ("description", "/description", replace),
    ("name", "/name", replace),
    ("product_code", "/productCode", patch::optional),
    ("quota_settings", "/quota", |pointer, old, new| {
        whole(pointer, old, new, &[("limit", "limit"), ("offset", "offset"), ("period", "period")])
    }),
    ("throttle_settings", "/throttle", |pointer, old, new| whole(pointer, old, new, LIMITS)),
];
const LIMITS: &[(&str, &str)] = &[("burst_limit", "burstLimit"), ("rate_limit", "rateLimit")];

pub fn define() -> Definition {
    super::identified_by("usagePlanId")
        .located_by("arn")
        .unique(Unique::Not)
        .create(call("CreateUsagePlan"))
        .read(call("GetUsagePlan"))
        .update(patch::update("UpdateUsagePlan", FIELDS))
        .before_delete(remove_stages)
        .delete(call("DeleteUsagePlan"))
        .members(&[("quota_settings", "quota"), ("throttle_settings", "throttle")])
        .convert("api_stages.throttle", by_path, as_blocks)
        .derive("arn", |cx| super::arn(cx, &format!("/usageplans/{}", cx.id())))
}

pub fn key() -> Definition {
    super::definition()
        .named_by("key_id", "keyId")
        .within(&["usage_plan_id"])
        .imported_by(ids::split(&["usage_plan_id", "key_id"], "/"))
        .unlocated()
        .unique(Unique::refused(&["key_id"], super::TAKEN, call("GetUsagePlanKey").sends(&["key_id"])))
        .holds_no_data()
        .create(call("CreateUsagePlanKey"))
        .read(call("GetUsagePlanKey"))
        .delete(call("DeleteUsagePlanKey"))
        .member("key_type", "type")
}

fn by_path(blocks: &Value) -> Json {
    let limits = |it: &Value| {
        let [burst, rate] = ["burst_limit", "rate_limit"].map(|name| it.get(name).to_json());
        json!({"burstLimit": burst, "rateLimit": rate})
    };
    blocks.items().iter().map(|block| (block.get("path").text(), limits(block))).collect()
}

fn as_blocks(paths: &Json) -> Value {
    let block = |(path, limits): (&String, &Json)| {
        Value::from(
            json!({"path": path, "burst_limit": limits["burstLimit"], "rate_limit": limits["rateLimit"]}),
        )
    };
    paths.as_object().into_iter().flatten().map(block).collect()
}

/// A block whose members are all written together.
fn whole(pointer: &str, old: &Value, new: &Value, members: &[(&str, &str)]) -> Vec<Json> {
    let write = |(name, member): &(&str, &str)| {
        replace_if_set(&format!("{pointer}/{member}"), old, new.first().get(name))
    };
    members.iter().flat_map(write).chain(remove_if_unset(pointer, old, new)).collect()
}

/// A stage whose limits change stays in the plan meanwhile, so that its keys go on working.
fn stages(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    let (old, new) = (throttles_by_stage(old), throttles_by_stage(new));
    let names = |stages: &BTreeMap<String, &[Value]>| stages.keys().map(String::as_str).collect::<Value>();
    let mut operations = patch::set(pointer, &names(&old), &names(&new));
    for (stage, throttles) in &new {
        let earlier = old.get(stage).copied().unwrap_or_default();
        let at = |throttle: &Value| format!("{pointer}/{stage}/throttle/{}", throttle.get("path").text());
        let dropped = earlier.iter().filter(|old| throttles.iter().all(|new| at(new) != at(old)));
        operations.extend(dropped.map(|throttle| patch::remove(&at(throttle))));
        for throttle in throttles.iter().filter(|throttle| !earlier.contains(throttle)) {
            operations.extend(whole(&at(throttle), &Value::Null, throttle, LIMITS));
        }
    }
    operations
}

fn throttles_by_stage(stages: &Value) -> BTreeMap<String, &[Value]> {
    let name = ids::joined(&["api_id", "stage"], ":");
    stages.items().iter().map(|stage| (name(stage), stage.get("throttle").items())).collect()
}

/// AWS deletes only a plan that has none. Some in the state may have gone with their API.
async fn remove_stages(cx: Context) -> Result<()> {
    let plan = cx.run(&call("GetUsagePlan")).await?;
    let name = |stage: &Json| Value::from(format!("{}:{}", stage.text("apiId"), stage.text("stage")));
    let operations =
        plan.all("apiStages").into_iter().map(|stage| operation("remove", "/apiStages", &name(stage)));
    patch::apply(&cx, "UpdateUsagePlan", json!({"usagePlanId": cx.id()}), operations.collect())
        .await
        .map(drop)
}
