//! `aws_api_gateway_resource`, and its data source.

use engine::{Definition, JsonExt, Unique, call};
use planner::Rules;
use serde_json::json;

use super::patch::{self, Field, replace};

const FIELDS: &[Field] = &[("parent_id", "/parentId", replace), ("path_part", "/pathPart", replace)];

pub fn define() -> Definition {
    let below_root = || super::items("GetResources").keeping(|_, resource| resource["parentId"].is_string());
    super::part("resourceId")
        .planned_by(Rules::default().unknown_after("path_part", &["path"]))
        .unlocated()
        .unique(Unique::refused(&["parent_id", "path_part"], super::TAKEN, below_root()))
        // All that lies under it goes with it.
        .holds_data()
        .create(call("CreateResource"))
        .read(call("GetResource"))
        .listed_by(super::items("GetResources"))
        .listed_as(|cx, resource| json!({"rest_api_id": cx.text("rest_api_id"), "id": resource["id"]}).into())
        .update(patch::update("UpdateResource", FIELDS))
        .delete(call("DeleteResource"))
}

pub fn lookup() -> Definition {
    let search = super::items("GetResources").implies(&["path"]);
    define().as_data_source().search(search.keeping(|cx, resource| resource.text("path") == cx.text("path")))
}
