//! `aws_api_gateway_api_key`, and its data sources.

use engine::{Definition, JsonExt, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patch::{self, Field, replace};

const FIELDS: &[Field] = &[
    ("customer_id", "/customerId", replace),
    ("description", "/description", replace),
    ("enabled", "/enabled", replace),
    ("name", "/name", replace),
];

pub fn define() -> Definition {
    super::identified_by("apiKey")
        .located_by("arn")
        .unique(Unique::Not)
        .create(call("CreateApiKey"))
        .read(call("GetApiKey").with("includeValue", true))
        .update(patch::update("UpdateApiKey", FIELDS))
        .delete(call("DeleteApiKey"))
        .derive("arn", |cx| super::arn(cx, &format!("/apikeys/{}", cx.id())))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    super::definition()
        .search_all(super::items("GetApiKeys"))
        .derive("items", |cx| cx.found.all("").into_iter().map(listed).collect())
}

/// As with the peer, it has no tags.
fn listed(key: &Json) -> Value {
    Value::from(json!({
        "created_date": key["createdDate"],
        "customer_id": key["customerId"],
        "description": key["description"],
        "enabled": key["enabled"] == true,
        "id": key["id"],
        "last_updated_date": key["lastUpdatedDate"],
        "name": key["name"],
        "stage_keys": key["stageKeys"],
        "value": key["value"],
    }))
}
