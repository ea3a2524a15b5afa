//! `aws_kms_key`, its data source, and `aws_kms_public_key`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::any_key;

/// The member of this name is deprecated, and lacks the newer kinds.
const SPEC: &str = "customer_master_key_spec";
const ROTATES: &str = "enable_key_rotation";
const PERIOD: &str = "rotation_period_in_days";

pub fn define() -> Definition {
    let create = call("CreateKey").at("KeyMetadata").adjust(&[], any_key::add_bypass).adjust(&[], add_origin);
    any_key::define(&["is_enabled"], rotation)
        .planned_by(any_key::rules())
        .unique(Unique::Not)
        .create(create.blocked_by(super::BAD_POLICY))
        // As with the peer, it can hold a key whose material was imported.
        .narrow(|_, keys| {
            let is_external = keys.iter().any(|key| key["Origin"] == "EXTERNAL");
            any_key::only_of_kind(keys, false, is_external)
        })
        .listed_by(call("ListKeys").at("Keys").via(&[], own_keys))
        .member(SPEC, "KeySpec")
        .member("xks_key_id", "XksKeyConfiguration.Id")
}

pub fn lookup() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("key_id", key_or_alias).stays_null(&["deletion_date", "valid_to"]))
        .search(any_key::describe())
        .unreadable(&["key_id"])
        .member(SPEC, "KeySpec")
        .derive("id", |cx| cx.found.text("KeyId").into())
}

pub fn public_key() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("key_id", key_or_alias))
        .search(call("GetPublicKey"))
        .unreadable(&["key_id"])
        .member(SPEC, "KeySpec")
        .member("arn", "KeyId")
        .derive("id", |cx| cx.found.text("KeyId").into())
        .derive("public_key_pem", pem)
}

fn rotation(key: Definition) -> Definition {
    let switch = |operation, paths| any_key::patient(operation).sends(paths).implies(&[ROTATES]);
    key.side_read_with(&[ROTATES, PERIOD], read_rotation)
        .update(switch("EnableKeyRotation", &[ROTATES, PERIOD]).when(is_set(ROTATES)))
        .update(switch("DisableKeyRotation", &[ROTATES]).when(is_set(ROTATES).not()))
}

async fn read_rotation(cx: Context) -> Result<Value> {
    let status = rotation_status(&cx).await?;
    // AWS has no period without rotation, so one that is written would otherwise show in every plan.
    let keeps_period = cx.prior.get(ROTATES).is_zero() && cx.is_configured(PERIOD);
    let period = status["RotationPeriodInDays"].as_i64().or(keeps_period.then(|| cx.prior.get(PERIOD).int()));
    Ok(json!({ROTATES: status["KeyRotationEnabled"] == true, PERIOD: period.unwrap_or_default()}).into())
}

/// Only a key whose material KMS has made can rotate by itself.
pub async fn rotation_status(cx: &Context) -> Result<Json> {
    if cx.found.get("Origin").is_some_and(|origin| origin != "AWS_KMS") {
        return Ok(Json::Null);
    }
    cx.run(&call("GetKeyRotationStatus").tolerate("UnsupportedOperationException")).await
}

fn add_origin(cx: &Context, input: &mut Json) {
    if cx.get("custom_key_store_id").is_set() {
        input["Origin"] =
            if cx.get("xks_key_id").is_set() { "EXTERNAL_KEY_STORE" } else { "AWS_CLOUDHSM" }.into();
    }
}

/// The listing says nothing of a key, and has AWS's own too. A key's policy may hide it from the caller.
async fn own_keys(cx: Context, input: Json) -> Result<Json> {
    let describe = call("DescribeKey").tolerate(super::NOT_FOUND).tolerate("AccessDeniedException");
    let mut keys = Vec::new();
    for id in cx.call("ListKeys", input).await?.all("Keys.KeyId") {
        let key = cx.send(&describe, json!({"KeyId": id})).await?["KeyMetadata"].take();
        if key["KeyManager"] == "CUSTOMER" {
            keys.extend(any_key::only_of_kind(vec![key], false, false).unwrap_or_default());
        }
    }
    Ok(json!({"Keys": keys}))
}

fn pem(cx: &Context) -> Value {
    let lines = cx.found.text("PublicKey").as_bytes().chunks(64).map(String::from_utf8_lossy);
    let body: String = lines.map(|line| format!("{line}\n")).collect();
    format!("-----BEGIN PUBLIC KEY-----\n{body}-----END PUBLIC KEY-----\n").into()
}

fn key_or_alias(value: &Value) -> checks::Outcome {
    const PATTERN: &str = concat!(
        r"^((arn:[\w-]+:kms:[\w-]*:\w*:)?alias/[\w/-]+|(arn:[\w-]+:kms:[\w-]*:\w*:key/)?",
        r"(mrk-[a-f0-9]{32}|[a-f0-9]{8}(-[a-f0-9]{4}){3}-[a-f0-9]{12}))$",
    );
    checks::empty_or(checks::matches(
        PATTERN,
        "be the id or the ARN of a key, or the name or the ARN of an alias",
    ))(value)
}
