//! Systems Manager.

mod activation;
mod association;
mod document;
mod ephemeral_parameter;
mod parameter;
mod parameter_lookup;

use engine::{Entry, Service, Tagging, call, data, ephemeral, resource};

pub static TYPES: [Entry; 8] = [
    data(&["aws_ssm_parameter"], parameter_lookup::one),
    data(&["aws_ssm_parameters_by_path"], parameter_lookup::by_path),
    ephemeral(&["aws_ssm_parameter"], ephemeral_parameter::define),
    resource(&["aws_ssm_activation"], activation::define),
    resource(&["aws_ssm_association"], association::define),
    resource(&["aws_ssm_document"], document::define),
    data(&["aws_ssm_document"], document::lookup),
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
