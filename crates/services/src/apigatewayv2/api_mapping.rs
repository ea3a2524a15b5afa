//! `aws_apigatewayv2_api_mapping`.

use engine::{Definition, JsonExt, Unique, call, ids};

pub fn define() -> Definition {
    let namesakes = super::items("GetApiMappings")
        .keeping(|cx, mapping| mapping.text("ApiMappingKey") == cx.text("api_mapping_key"));
    super::definition()
        .identified_by("ApiMappingId")
        .within(&["domain_name"])
        .imported_by(ids::split(&["id", "domain_name"], "/"))
        .unlocated()
        .unique(Unique::refused(&["domain_name", "api_mapping_key"], super::TAKEN, namesakes))
        .holds_no_data()
        .create(call("CreateApiMapping"))
        .read(call("GetApiMapping"))
        .update(call("UpdateApiMapping").sends_changed(&["api_mapping_key", "stage"]).along_with(&["api_id"]))
        .delete(call("DeleteApiMapping"))
}
