//! `aws_apigatewayv2_authorizer`.

use engine::{Context, Definition, Result, Unique, call};
use serde_json::{Value as Json, json};

const SETTINGS: &[&str] = &[
    "authorizer_credentials_arn",
    "authorizer_payload_format_version",
    "authorizer_result_ttl_in_seconds",
    "authorizer_type",
    "authorizer_uri",
    "enable_simple_responses",
    "identity_sources",
    "jwt_configuration",
    "name",
];

pub fn define() -> Definition {
    let taken = "BadRequestException: must be unique";
    super::part("AuthorizerId", &["api_id", "id"])
        .unique(Unique::refused(&["name"], taken, super::items("GetAuthorizers")))
        .holds_no_data()
        .create(call("CreateAuthorizer").via(&[], create))
        .read(call("GetAuthorizer"))
        .update(call("UpdateAuthorizer").sends_changed(SETTINGS))
        .delete(call("DeleteAuthorizer").blocked_by("ConflictException"))
        .member("identity_sources", "IdentitySource")
}

/// As with the peer, an HTTP API caches a function's answers for five minutes, if it has something to key them by.
async fn create(cx: Context, mut input: Json) -> Result<Json> {
    if !cx.get("identity_sources").is_set() {
        input["IdentitySource"] = json!([]);
    } else if input["AuthorizerResultTtlInSeconds"].is_null()
        && cx.text("authorizer_type") == "REQUEST"
        && super::is_http(&cx).await?
    {
        input["AuthorizerResultTtlInSeconds"] = 300.into();
    }
    cx.call("CreateAuthorizer", input).await
}
