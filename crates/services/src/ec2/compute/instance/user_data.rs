//! An instance's user data, which is written as text or as base64, and held by AWS as base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Definition, JsonExt, Result};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub const BOTH: &[&str] = &["user_data", "user_data_base64"];

pub fn declare(instance: Definition) -> Definition {
    instance.side_read_with(BOTH, read)
}

pub fn add_to_launch(cx: &Context, input: &mut Json) {
    input["UserData"] = Some(wanted(cx)).filter(|data| !data.is_empty()).into();
}

pub fn add_to_modify(cx: &Context, input: &mut Json) {
    input["UserData"] = json!({"Value": wanted(cx)});
}

fn wanted(cx: &Context) -> String {
    // Left out of the configuration, `user_data_base64` still holds its old value.
    let is_base64 = cx.is_configured("user_data_base64") && cx.get("user_data_base64").is_set();
    if is_base64 { cx.text("user_data_base64").to_owned() } else { encoded(cx.text("user_data")) }
}

/// As with the peer, text that is valid base64 is taken to be encoded already.
fn encoded(text: &str) -> String {
    if BASE64_STANDARD.decode(text).is_ok() { text.to_owned() } else { BASE64_STANDARD.encode(text) }
}

/// The data goes to whichever attribute is in use. Null leaves both as they are.
async fn read(cx: Context) -> Result<Value> {
    let (as_text, as_base64) = (cx.text("user_data"), cx.text("user_data_base64"));
    // A template's script is not this resource's. The peer reads it, and then plans to erase it.
    if as_text.is_empty() && as_base64.is_empty() && cx.get("launch_template").is_set() {
        return Ok(Value::Null);
    }
    let reply = cx.run(&super::attribute("userData")).await?;
    let held = reply.text("UserData.Value");
    // People erase a script that holds secrets. As with the peer, that is no reason to restart or replace.
    if held.is_empty() {
        return Ok(Value::Null);
    }
    let is_as_written = held == encoded(as_text);
    let text = BASE64_STANDARD.decode(held).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(match text {
        _ if is_as_written && as_base64.is_empty() => Value::Null,
        _ if is_as_written && !as_text.is_empty() => json!({"user_data_base64": null}).into(),
        Some(text) if as_base64.is_empty() => json!({"user_data": text}).into(),
        _ => json!({"user_data_base64": held}).into(),
    })
}
