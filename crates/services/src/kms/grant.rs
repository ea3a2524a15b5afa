//! `aws_kms_grant`.

use engine::{Arn, Context, Definition, Error, JsonExt, Result, Unique, call, ids, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::any_key;

const KEY: &[&str] = &["key_id", "grant_id"];

pub fn define() -> Definition {
    // So KMS answers while a principal is not visible yet.
    let create = any_key::patient("CreateGrant").retry_on("InvalidArnException", minutes(3));
    Definition::new(super::service())
        .planned_by(rules())
        .keyed_by(KEY, ids::joined(KEY, ":"), parse_id)
        .located_by_shared("key_id")
        .unique(Unique::Not)
        .gone_on(&[super::NOT_FOUND])
        .create(create.member("grant_creation_tokens", "GrantTokens"))
        .given_once(&["grant_token"], |cx| json!({"grant_token": cx.created["GrantToken"]}).into())
        .read(call("ListGrants").at("Grants").with("Limit", 100))
        .picked_by(&["grant_id"])
        .delete(call("RevokeGrant").via(&[], revoke_or_retire))
        .local(&["retire_on_delete"])
        .unreadable(&["grant_creation_tokens", "key_id"])
        .derive("grantee_principal", |cx| principal(cx, "grantee_principal", "GranteeServicePrincipal"))
        .derive("retiring_principal", |cx| principal(cx, "retiring_principal", "RetiringServicePrincipal"))
}

fn rules() -> Rules {
    let service =
        || checks::matches(r"^([a-z0-9-]+\.){1,4}(amazonaws|amazon)\.com$", "be a service's principal");
    let principal = || checks::empty_or(checks::either(checks::arn, service()));
    Rules::default()
        .check("grantee_principal", principal())
        .check("retiring_principal", principal())
        .check("name", checks::matches(r"^[\w:/-]{1,256}$", "be up to 256 letters, digits and :/_-"))
        .stays_null(&["grant_token"])
}

/// The key may be named by its ARN, which has colons too.
fn parse_id(id: &str) -> Result<Value> {
    let parts = id.rsplit_once(':').filter(|(key, grant)| !key.is_empty() && !grant.is_empty());
    let (key, grant) = parts.ok_or_else(|| Error::Failed(format!("{id:?} is not KEY_ID:GRANT_ID.")))?;
    Ok(json!({"key_id": key, "grant_id": grant}).into())
}

/// For a moment, KMS gives a new principal's unique id in place of its ARN. Later, that means that it was deleted.
fn principal(cx: &Context, attribute: &str, service_member: &str) -> Value {
    match cx.text(attribute) {
        _ if cx.creating => cx.prior.get(attribute).clone(),
        "" => cx.found.text(service_member).into(),
        held => held.into(),
    }
}

async fn revoke_or_retire(cx: Context, mut input: Json) -> Result<Json> {
    if !cx.get("retire_on_delete").is_true() {
        return cx.call("RevokeGrant", input).await;
    }
    // Retiring takes only a key's ARN.
    if Arn::parse(cx.text("key_id")).is_none() {
        let listed = cx.call("ListGrants", input.clone()).await?;
        let Some(arn) = listed.at("Grants.KeyId").as_str() else { return Ok(Json::Null) };
        input["KeyId"] = arn.into();
    }
    cx.call("RetireGrant", input).await
}
