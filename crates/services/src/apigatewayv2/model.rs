//! `aws_apigatewayv2_model`.

use engine::{Definition, call};
use planner::{Rules, checks};

use crate::common::json;

pub fn define() -> Definition {
    let rules = json::rules(Rules::default(), "schema")
        .check("name", checks::matches("^[0-9A-Za-z]+$", "hold only letters and digits"))
        .check("schema", checks::length(0..=32768));
    super::part("ModelId", &["api_id", "id"])
        .planned_by(rules)
        .unique(super::unique_among("GetModels", &["name"]))
        .holds_no_data()
        .create(call("CreateModel"))
        .read(call("GetModel"))
        .update(call("UpdateModel").sends_changed(&["content_type", "description", "name", "schema"]))
        .delete(call("DeleteModel"))
}
