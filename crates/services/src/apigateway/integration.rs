//! `aws_api_gateway_integration` and `aws_api_gateway_integration_response`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Draft, Rules, checks};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use super::method::{self, KEY, RESPONSE_KEY};
use super::patch::{self, Field, replace};

const TIMEOUT: &str = "timeout_milliseconds";
const FIELDS: &[Field] = &[
    ("cache_key_parameters", "/cacheKeyParameters", patch::names),
    ("cache_namespace", "/cacheNamespace", replace),
    ("connection_type", "/connectionType", replace),
    ("connection_id", "/connectionId", replace),
    ("content_handling", "/contentHandling", replace),
    ("integration_target", "/integrationTarget", replace),
    ("request_parameters", "/requestParameters", patch::map),
    ("request_templates", "/requestTemplates", patch::map),
    ("response_transfer_mode", "/responseTransferMode", replace),
    (TIMEOUT, "/timeoutInMillis", replace),
    ("tls_config.insecure_skip_verification", "/tlsConfig/insecureSkipVerification", replace),
    ("uri", "/uri", replace),
];

pub fn define() -> Definition {
    method::on_method("agi-", KEY)
        .planned_by(Rules::default().in_place(&[TIMEOUT]).rule(check_timeout))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .create(call("PutIntegration"))
        // The reply's `httpMethod` is the backend's.
        .read(call("GetIntegration").member("integration_http_method", "httpMethod"))
        .unreadable(&["http_method"])
        .listed_by_parents(method::methods(), method::listed_method)
        .update(patch::update("UpdateIntegration", FIELDS))
        .delete(call("DeleteIntegration"))
        .member(TIMEOUT, "timeoutInMillis")
        .derive("connection_type", |cx| cx.found["connectionType"].as_str().unwrap_or("INTERNET").into())
        .derive("request_templates", |cx| with_blank_templates(cx, "request_templates"))
        .derive("tls_config", tls_config)
}

pub fn response() -> Definition {
    method::on_method("agir-", RESPONSE_KEY)
        .unlocated()
        .unique(Unique::Upsert(RESPONSE_KEY))
        .create(call("PutIntegrationResponse"))
        .read(call("GetIntegrationResponse"))
        .listed_by(method::keys_of("GetIntegration", "integrationResponses"))
        .listed_as(method::listed_response)
        .update(call("PutIntegrationResponse").sends_all().via(&[], replace_response))
        .delete(call("DeleteIntegrationResponse"))
        .derive("response_templates", |cx| with_blank_templates(cx, "response_templates"))
}

fn check_timeout(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let most = if draft.get("response_transfer_mode").text() == "STREAM" { 900_000 } else { 300_000 };
    let timeout = draft.get(TIMEOUT);
    if timeout.is_unknown() || (50..=most).contains(&timeout.int()) {
        return Ok(());
    }
    Err(checks::invalid(TIMEOUT, format!("In this transfer mode, it must be from 50 to {most}.")))
}

/// AWS returns an empty template as null.
fn with_blank_templates(cx: &Context, attribute: &str) -> Value {
    let blank = cx.prior.get(attribute).entries().iter().filter(|(_, template)| template.is_zero());
    let templates = blank.chain(cx.get(attribute).entries());
    Value::object(templates.map(|(kind, template)| (kind, template.text().into())))
}

/// The block cannot be removed, only set back.
fn tls_config(cx: &Context) -> Value {
    let verifies = cx.found.at("tlsConfig.insecureSkipVerification") != true;
    let is_import = !cx.prior.get("type").is_set();
    let is_as_stored =
        verifies && !is_import && !cx.prior.at("tls_config.insecure_skip_verification").is_true();
    if is_as_stored { cx.prior.get("tls_config") } else { cx.get("tls_config") }.clone()
}

/// Under another status code it is another response, so the old one goes.
async fn replace_response(cx: Context, input: Json) -> Result<Json> {
    if cx.changed("status_code") {
        let mut old = cx.clone();
        old.set("status_code", cx.prior.get("status_code"));
        old.run(&call("DeleteIntegrationResponse").tolerate(super::NOT_FOUND)).await?;
    }
    cx.call("PutIntegrationResponse", input).await
}
