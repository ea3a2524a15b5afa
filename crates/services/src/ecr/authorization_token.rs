//! `aws_ecr_authorization_token`, as a data source and as an ephemeral resource.

use engine::{Context, Definition, call};
use planner::encodings::decode_base64;
use serde_json::json;
use tfplugin::Value;

pub fn define() -> Definition {
    super::definition()
        .search(call("GetAuthorizationToken").at("authorizationData"))
        .derive_several(&["password", "user_name"], credentials)
}

pub fn lookup() -> Definition {
    define().derive("id", |cx| Value::from(&*cx.region))
}

fn credentials(cx: &Context) -> Value {
    let decoded = decode_base64(cx.text("authorization_token")).unwrap_or_default();
    let text = String::from_utf8_lossy(&decoded);
    let (user, password) = text.split_once(':').unwrap_or_default();
    json!({"user_name": user, "password": password}).into()
}
