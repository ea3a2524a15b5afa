//! Directory Service.

mod directory;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 2] = [
    data(&["aws_directory_service_directory"], directory::lookup),
    resource(&["aws_directory_service_directory"], directory::define),
];

fn service() -> Service {
    let on_id = |operation| call(operation).member("id", "ResourceId");
    let list = Some(on_id("ListTagsForResource").at("Tags"));
    let tagging = Tagging { add: on_id("AddTagsToResource"), remove: on_id("RemoveTagsFromResource"), list };
    Service { name: "ds", tagging: Some(tagging), unseen: &[] }
}
