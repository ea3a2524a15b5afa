//! Systems Manager.

mod ephemeral_parameter;
mod parameter;

use engine::{Entry, Service, Tagging, call, ephemeral, resource};

pub static TYPES: [Entry; 2] = [
    ephemeral(&["aws_ssm_parameter"], ephemeral_parameter::define),
    resource(&["aws_ssm_parameter"], parameter::define),
];

/// `resource_type` is the tagging operations' name for the kind of object.
fn service(resource_type: &'static str) -> Service {
    let on_resource =
        |operation| call(operation).with("ResourceType", resource_type).member("id", "ResourceId");
    let tagging = Tagging {
        add: on_resource("AddTagsToResource"),
        remove: on_resource("RemoveTagsFromResource"),
        list: Some(on_resource("ListTagsForResource").at("TagList")),
    };
    Service { name: "ssm", tagging: Some(tagging), unseen: &[] }
}
