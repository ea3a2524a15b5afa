//! `aws_api_gateway_model` and `aws_api_gateway_request_validator`, which check requests.

use engine::{Definition, Unique, call, ids};
use planner::Rules;

use super::patch::{self, Field, replace};
use crate::common::json;

pub fn define() -> Definition {
    const KEY: &[&str] = &["rest_api_id", "name"];
    const FIELDS: &[Field] = &[("description", "/description", replace), ("schema", "/schema", replace)];
    super::definition()
        .planned_by(json::rules(Rules::default(), "schema"))
        .keyed_by(KEY, ids::held_or("name"), ids::split(KEY, "/"))
        .unlocated()
        .unique(Unique::refused(KEY, super::TAKEN, call("GetModel")))
        .holds_no_data()
        .create(call("CreateModel"))
        .read(call("GetModel"))
        .update(patch::update("UpdateModel", FIELDS))
        .delete(call("DeleteModel"))
        .members(&[("id", "id"), ("name", "modelName")])
}

pub fn request_validator() -> Definition {
    const FIELDS: &[Field] = &[
        ("name", "/name", replace),
        ("validate_request_body", "/validateRequestBody", replace),
        ("validate_request_parameters", "/validateRequestParameters", replace),
    ];
    super::part("requestValidatorId")
        .unlocated()
        .unique(Unique::Not)
        .create(call("CreateRequestValidator"))
        .read(call("GetRequestValidator"))
        .update(patch::update("UpdateRequestValidator", FIELDS))
        .delete(call("DeleteRequestValidator"))
}
