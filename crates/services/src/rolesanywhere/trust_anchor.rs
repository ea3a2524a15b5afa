//! `aws_rolesanywhere_trust_anchor`.

use engine::{Definition, call};

use super::Switch;

pub fn define() -> Definition {
    super::definition(Switch { on: "EnableTrustAnchor", off: "DisableTrustAnchor" })
        .identified_by("trustAnchorId")
        .create(call("CreateTrustAnchor").at("trustAnchor"))
        .read(call("GetTrustAnchor").at("trustAnchor"))
        .update(call("UpdateTrustAnchor").sends_whole(&["name", "source"]))
        .delete(call("DeleteTrustAnchor"))
}
