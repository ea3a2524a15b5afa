//! `aws_api_gateway_method` and `aws_api_gateway_method_response`.

use engine::{Call, Context, Definition, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patch::{self, Field, replace};

pub const KEY: &[&str] = &["rest_api_id", "resource_id", "http_method"];
pub const RESPONSE_KEY: &[&str] = &["rest_api_id", "resource_id", "http_method", "status_code"];
const FIELDS: &[Field] = &[
    ("api_key_required", "/apiKeyRequired", replace),
    ("authorization", "/authorizationType", replace),
    ("authorizer_id", "/authorizerId", replace),
    ("authorization_scopes", "/authorizationScopes", patch::set),
    ("operation_name", "/operationName", patch::optional),
    ("request_models", "/requestModels", patch::map),
    ("request_parameters", "/requestParameters", patch::map),
    ("request_validator_id", "/requestValidatorId", replace),
];
const RESPONSE_FIELDS: &[Field] = &[
    ("response_models", "/responseModels", patch::map),
    ("response_parameters", "/responseParameters", patch::map),
];

pub fn define() -> Definition {
    on_method("agm-", KEY)
        .unlocated()
        .unique(Unique::refused(KEY, super::TAKEN, call("GetMethod")))
        // Its integration and its responses go with it.
        .holds_data()
        .create(call("PutMethod"))
        .read(call("GetMethod"))
        .listed_by(methods())
        .listed_as(listed_method)
        .update(patch::update("UpdateMethod", FIELDS))
        .delete(call("DeleteMethod"))
        .member("authorization", "authorizationType")
}

pub fn response() -> Definition {
    on_method("agmr-", RESPONSE_KEY)
        .unlocated()
        .unique(Unique::refused(RESPONSE_KEY, super::TAKEN, call("GetMethodResponse")))
        .holds_no_data()
        .create(call("PutMethodResponse"))
        .read(call("GetMethodResponse"))
        .listed_by(keys_of("GetMethod", "methodResponses"))
        .listed_as(listed_response)
        .unchangeable(&["status_code"])
        .update(patch::update("UpdateMethodResponse", RESPONSE_FIELDS))
        .delete(call("DeleteMethodResponse"))
}

/// Only to match the peer: an import by identity has the import id for its `id`.
pub fn on_method(prefix: &'static str, key: &'static [&'static str]) -> Definition {
    super::keyed_by(prefix, key).without_id_by_identity().derive_several(&[], move |cx| {
        let id = if cx.id().is_empty() { ids::joined(key, "/")(&cx.object) } else { cx.id().to_owned() };
        Value::object([("id", id.into())])
    })
}

pub fn methods() -> Call {
    keys_of("GetResource", "resourceMethods")
}

/// Lists the keys of a map in the parent's description.
pub fn keys_of(operation: &'static str, map: &'static str) -> Call {
    call(operation).at(map).via(&[], move |cx, input| async move {
        let parent = cx.call(operation, input).await?;
        Ok(json!({map: parent[map].as_object().into_iter().flatten().map(|(key, _)| key).collect::<Vec<_>>()}))
    })
}

pub fn listed_method(cx: &Context, verb: &Json) -> Value {
    let mut key = Value::clone(&cx.object);
    key.insert("http_method", verb);
    key
}

pub fn listed_response(cx: &Context, status: &Json) -> Value {
    let mut key = Value::clone(&cx.object);
    key.insert("status_code", status);
    key
}
