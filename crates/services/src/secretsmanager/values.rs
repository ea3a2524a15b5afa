//! The data sources and ephemeral resources that give a secret's versions, or a random password.

use engine::{Context, Definition, JsonExt, call};
use planner::Rules;
use planner::encodings::decode_base64;
use serde_json::Value as Json;
use tfplugin::Value;

pub fn version() -> Definition {
    ephemeral_version().planned_by(Rules::default().defaults_to("version_stage", "AWSCURRENT")).derive(
        "id",
        |cx| {
            let named_by = if cx.prior.get("version_id").is_set() { "version_id" } else { "version_stage" };
            format!("{}|{}", cx.text("secret_id"), cx.text(named_by)).into()
        },
    )
}

pub fn ephemeral_version() -> Definition {
    super::define()
        .search(call("GetSecretValue").adjust(&[], by_id_alone))
        .unreadable(&["version_stage"])
        .derive("secret_binary", binary_as_text)
}

pub fn versions() -> Definition {
    super::define().search(call("ListSecretVersionIds")).member("versions.created_time", "CreatedDate")
}

pub fn random_password() -> Definition {
    ephemeral_random_password()
        .planned_by(Rules::default().defaults_to("password_length", 32))
        .derive("id", |cx| cx.found.text("RandomPassword").into())
}

pub fn ephemeral_random_password() -> Definition {
    super::define().search(call("GetRandomPassword"))
}

/// AWS would refuse an earlier version together with the default stage.
fn by_id_alone(cx: &Context, input: &mut Json) {
    if cx.get("version_id").is_set() {
        input["VersionStage"] = Json::Null;
    }
}

/// As with the peer, only the resource holds it in Base64.
fn binary_as_text(cx: &Context) -> Value {
    Value::from(&*String::from_utf8_lossy(&decode_base64(cx.found.text("SecretBinary")).unwrap_or_default()))
}
