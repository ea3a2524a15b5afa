//! Reads what a function's configuration does not say plainly.

use engine::{Context, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub const DERIVED: &[&str] = &[
    "dead_letter_config",
    "environment",
    "image_config",
    "image_uri",
    "invoke_arn",
    "reserved_concurrent_executions",
    "response_streaming_invoke_arn",
    "skip_destroy",
    "snap_start",
    "source_kms_key_arn",
    "vpc_config",
];

/// Moves the rest of the reply into the configuration, which is all that the later steps are given.
pub async fn get_function(cx: Context, input: Json) -> Result<Json> {
    let name = input["FunctionName"].clone();
    let reply = cx.call("GetFunction", input).await?;
    let Some(mut function) = reply.get("Configuration").filter(|it| it.is_object()).cloned() else {
        return Err(engine::Error::failed("The reply of GetFunction has no Configuration."));
    };
    for part in ["Code", "Concurrency", "Tags", "TagsError"] {
        function[part] = reply[part].clone();
    }
    // The name may be written as an ARN, and another spelling would replace the function.
    function["FunctionName"] = name;
    let unqualified: Vec<&str> = function.text("FunctionArn").split(':').take(7).collect();
    function["FunctionArn"] = unqualified.join(":").into();
    Ok(json!({"Configuration": function}))
}

/// `GetFunction` has returned them, unless the caller may not see them.
pub async fn tags(cx: Context, _: Json) -> Result<Json> {
    let is_withheld = !cx.found["TagsError"].is_null();
    Ok(
        json!({"Tags": if is_withheld { cx.prior.get("tags_all").to_json() } else { cx.found["Tags"].clone() }}),
    )
}

pub fn derived(cx: &Context) -> Value {
    let reserved = cx.found.at("Concurrency.ReservedConcurrentExecutions").as_i64();
    let mut derived = Value::object([
        ("image_uri", cx.found.text("Code.ImageUri").into()),
        ("invoke_arn", invoke_arn(cx, cx.text("arn")).into()),
        ("reserved_concurrent_executions", reserved.unwrap_or(-1).into()),
        ("response_streaming_invoke_arn", streaming_arn(cx, cx.text("arn")).into()),
        ("skip_destroy", cx.get("skip_destroy").is_true().into()),
        ("source_kms_key_arn", cx.found.text("Code.SourceKMSKeyArn").into()),
    ]);
    // AWS reports some cleared blocks as empty ones, and omits others that were written empty.
    for block in ["dead_letter_config", "environment", "image_config", "snap_start", "vpc_config"] {
        if is_blank(cx.get(block)) {
            let is_kept = is_blank(cx.prior.get(block)) && ["image_config", "snap_start"].contains(&block);
            derived
                .insert(block, if is_kept { cx.prior.get(block).clone() } else { Value::List(Vec::new()) });
        }
    }
    // A caller that may not use the function's key is told so in place of the values.
    for (block, error) in
        [("environment", "Environment.Error"), ("image_config", "ImageConfigResponse.Error")]
    {
        if !cx.found.at(error).is_null() {
            derived.insert(block, cx.prior.get(block));
        }
    }
    derived
}

/// The hash may be of anything, so it stays until a refresh finds other code than the last one did. Then it gives
/// way to that code's digest, and the plan sends the configured code again unless `ignore_changes` names it.
pub fn source_code_hash(cx: &Context) -> Value {
    let (written, earlier, now) =
        (cx.get("source_code_hash"), cx.prior.get("code_sha256"), cx.get("code_sha256"));
    let is_refresh = cx.config.is_null();
    let has_other_code = earlier.is_set() && now.is_set() && earlier != now;
    let is_drift = is_refresh && has_other_code && cx.found["LastUpdateStatus"] != "Failed";
    if is_drift && written.is_set() { now } else { written }.clone()
}

fn is_blank(block: &Value) -> bool {
    block.at("apply_on").text() == "None" || !block.first().entries().values().any(Value::is_set)
}

pub fn invoke_arn(cx: &Context, function: &str) -> String {
    gateway_arn(cx, &format!("2015-03-31/functions/{function}/invocations"))
}

pub fn streaming_arn(cx: &Context, function: &str) -> String {
    gateway_arn(cx, &format!("2021-11-15/functions/{function}/response-streaming-invocations"))
}

fn gateway_arn(cx: &Context, path: &str) -> String {
    cx.arn("apigateway", "lambda", &format!("path/{path}"))
}

/// Images cannot be signed. Regions without code signing refuse the call, and the peer does not make it there.
pub async fn code_signing(cx: Context) -> Result<Value> {
    if cx.text("package_type") == "Image" {
        return Ok(Value::Null);
    }
    let is_unsigned = !cx.get("code_signing_config_arn").is_set();
    let read = call("GetFunctionCodeSigningConfig").tolerate("UnknownOperationException");
    match cx.run(&read).await {
        Err(error) if is_unsigned && error.is_denied() => Ok(Value::Null),
        reply => Ok(Value::object([("code_signing_config_arn", reply?.text("CodeSigningConfigArn").into())])),
    }
}
