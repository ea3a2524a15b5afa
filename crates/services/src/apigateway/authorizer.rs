//! `aws_api_gateway_authorizer`, and its data sources.

use engine::{Context, Definition, Result, Unique, call};
use planner::{Draft, Rules, checks, is};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use super::patch::{self, Field, replace};

const CREDENTIALS: &str = "authorizer_credentials";
const TTL: &str = "authorizer_result_ttl_in_seconds";
const BY_POOL: &[&str] = &["COGNITO_USER_POOLS"];
const FIELDS: &[Field] = &[
    (CREDENTIALS, "/authorizerCredentials", replace),
    (TTL, "/authorizerResultTtlInSeconds", replace),
    ("authorizer_uri", "/authorizerUri", replace),
    ("identity_source", "/identitySource", replace),
    ("identity_validation_expression", "/identityValidationExpression", replace),
    ("name", "/name", replace),
    ("provider_arns", "/providerARNs", patch::set),
    ("type", "/type", replace),
];

pub fn define() -> Definition {
    let changes_kind = |old: &Value, new: &Value| {
        !new.is_unknown() && BY_POOL.contains(&old.text()) != BY_POOL.contains(&new.text())
    };
    let rules = Rules::default().replace_if("type", changes_kind).rule(check_source);
    let taken = "BadRequestException: must be unique";
    super::part("authorizerId")
        .planned_by(rules)
        .located_by("arn")
        .unique(Unique::refused(&["name"], taken, super::items("GetAuthorizers")))
        .holds_no_data()
        .create(call("CreateAuthorizer"))
        // For a user pool, only an update sets the role.
        .or_create(call("CreateAuthorizer").except(&[CREDENTIALS]).when(is("type", BY_POOL)))
        .read(call("GetAuthorizer"))
        .update(patch::update("UpdateAuthorizer", FIELDS))
        .delete(call("DeleteAuthorizer").via(&[], delete))
        .derive(TTL, |cx| cx.found["authorizerResultTtlInSeconds"].as_i64().unwrap_or(300).into())
        .derive("arn", |cx| {
            super::arn(cx, &format!("/restapis/{}/authorizers/{}", cx.text("rest_api_id"), cx.id()))
        })
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    super::definition()
        .search_all(super::items("GetAuthorizers"))
        .collects("ids", "id")
        .derive("id", |cx| cx.get("rest_api_id").clone())
}

fn check_source(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let kind = draft.get("type");
    let source = if BY_POOL.contains(&kind.text()) { "provider_arns" } else { "authorizer_uri" };
    if kind.is_unknown() || draft.get(source).is_unknown() || draft.get(source).is_set() {
        return Ok(());
    }
    Err(checks::invalid(source, format!("An authorizer of the type {} needs {source}.", kind.text())))
}

/// Terraform deletes an authorizer before it updates the methods that used it, so failing would block every apply.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    match cx.call("DeleteAuthorizer", input).await {
        Err(error) if error.refusal().is_some_and(|refusal| refusal.message.contains("is referenced in")) => {
            cx.warn(
                format!("The authorizer {} is left in its API", cx.id()),
                format!("{error}\n\nIt is no longer in the state. Delete it by hand once no method uses it."),
            );
            Ok(Json::Null)
        }
        result => result,
    }
}
