//! `aws_api_gateway_documentation_part` and `aws_api_gateway_documentation_version`.

use engine::{Context, Definition, Unique, call};
use tfplugin::Value;

use super::patch::{self, replace};

pub fn part() -> Definition {
    super::definition()
        .joined_key(&["rest_api_id", "documentation_part_id"], "/")
        .unlocated()
        .unique(Unique::Not)
        .create(call("CreateDocumentationPart"))
        .read(call("GetDocumentationPart"))
        .update(patch::update("UpdateDocumentationPart", &[("properties", "/properties", replace)]))
        .delete(call("DeleteDocumentationPart"))
        .member("documentation_part_id", "id")
        .derive("location", location)
}

pub fn version() -> Definition {
    const KEY: &[&str] = &["rest_api_id", "version"];
    super::definition()
        .joined_key(KEY, "/")
        .unlocated()
        .unique(Unique::refused(KEY, super::TAKEN, call("GetDocumentationVersion")))
        // It is a snapshot of the documentation as it was.
        .holds_data()
        .create(call("CreateDocumentationVersion"))
        .read(call("GetDocumentationVersion"))
        .update(patch::update("UpdateDocumentationVersion", &[("description", "/description", replace)]))
        .delete(call("DeleteDocumentationVersion"))
        .member("version", "documentationVersion")
}

/// It cannot change, and the wildcards that AWS fills in would plan a replacement.
fn location(cx: &Context) -> Value {
    let stored = cx.prior.get("location");
    if stored.is_set() { stored } else { cx.get("location") }.clone()
}
