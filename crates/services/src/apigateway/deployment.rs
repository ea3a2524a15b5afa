//! `aws_api_gateway_deployment`.

use engine::{Definition, Unique, call};

use super::patch;

pub fn define() -> Definition {
    super::part("deploymentId")
        .unlocated()
        .unique(Unique::Not)
        .create(call("CreateDeployment"))
        .read(call("GetDeployment"))
        .update(patch::update("UpdateDeployment", &[("description", "/description", patch::replace)]))
        .delete(call("DeleteDeployment"))
        .local(&["triggers"])
        .unreadable(&["variables"])
}
