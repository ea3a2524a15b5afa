//! Glue's schema registry.

mod registry;
mod schema;

use engine::{Definition, Entry, Service, Tagging, call, data, resource};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub static TYPES: [Entry; 3] = [
    resource(&["aws_glue_registry"], registry::define),
    data(&["aws_glue_registry"], registry::lookup),
    resource(&["aws_glue_schema"], schema::define),
];

const EXISTS: &str = "AlreadyExistsException";

fn definition() -> Definition {
    let list = Some(call("GetTags").member("id", "ResourceArn").at("Tags"));
    let tagging = Some(Tagging { list, ..Tagging::by("id", "ResourceArn", "Tags") });
    Definition::new(Service { name: "glue", tagging, unseen: &[] })
        .located_by("arn")
        .holds_data()
        .gone_on(&["EntityNotFoundException"])
}

/// As with the peer, AWS is left to judge the rest.
fn ends_as_name() -> impl Fn(&Value) -> Outcome {
    matches(r"[\w$#.-]$", "hold only letters, digits and $ # . _ -")
}
