//! `aws_lambda_invocation`, as an ephemeral resource and as a data source.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Definition, Error, JsonExt, Result, call};
use md5::{Digest, Md5};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

pub fn define() -> Definition {
    invocation(&["payload"]).planned_by(Rules::default().unchecked("payload").validate(check_payload))
}

pub fn lookup() -> Definition {
    invocation(&["input"]).planned_by(Rules::default().defaults_to("qualifier", "$LATEST")).derive(
        "id",
        |cx| {
            let digest = hex::encode(Md5::digest(cx.text("input")));
            format!("{}_{}_{digest}", cx.text("function_name"), cx.text("qualifier")).into()
        },
    )
}

/// `payload` names the attribute that holds it.
fn invocation(payload: &'static [&'static str]) -> Definition {
    let call = call("Invoke").with("InvocationType", "RequestResponse");
    super::definition()
        .search(call.via(payload, move |cx, input| invoke(cx, input, payload[0])))
        .unreadable(payload)
        .derive("result", result)
}

/// Unlike a check on the attribute, this does not quote the payload, which often holds a secret.
pub fn check_payload(config: &Value) -> Result<(), Diagnostic> {
    match config.get("payload") {
        payload @ Value::String(_) if checks::json(payload).is_err() => {
            Err(Diagnostic::error("Invalid value", "payload must be JSON.").at("payload"))
        }
        _ => Ok(()),
    }
}

async fn invoke(cx: Context, mut input: Json, payload: &str) -> Result<Json> {
    input["Payload"] = BASE64_STANDARD.encode(cx.text(payload)).into();
    let reply = cx.call("Invoke", input).await?;
    match reply.text("FunctionError") {
        "" => Ok(reply),
        // What the function returned may hold a secret too.
        kind => {
            Err(Error::Failed(format!("{} failed ({kind}). Its log says why.", cx.text("function_name"))))
        }
    }
}

fn result(cx: &Context) -> Value {
    let bytes = BASE64_STANDARD.decode(cx.found.text("Payload")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned().into()
}
