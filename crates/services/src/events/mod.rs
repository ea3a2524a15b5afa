//! EventBridge.

mod api_destination;
mod archive;
mod bus;
mod connection;
mod on_bus;
mod permission;
mod rule;
mod target;

use std::time::Duration;

use engine::{Definition, Entry, Service, Tagging, data, minutes, resource};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub static TYPES: [Entry; 10] = [
    resource(&["aws_cloudwatch_event_api_destination"], api_destination::define),
    resource(&["aws_cloudwatch_event_archive"], archive::define),
    resource(&["aws_cloudwatch_event_bus"], bus::define),
    data(&["aws_cloudwatch_event_bus"], bus::lookup),
    data(&["aws_cloudwatch_event_buses"], bus::plural),
    resource(&["aws_cloudwatch_event_connection"], connection::define),
    data(&["aws_cloudwatch_event_connection"], connection::lookup),
    resource(&["aws_cloudwatch_event_permission"], permission::define),
    resource(&["aws_cloudwatch_event_rule"], rule::define),
    resource(&["aws_cloudwatch_event_target"], target::define),
];

const EXISTS: &str = "ResourceAlreadyExistsException";
const UNSEEN: &[(&str, Duration)] = &[
    ("ValidationException: cannot be assumed by principal", minutes(2)),
    ("ConcurrentModificationException", minutes(2)),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "ResourceARN", "Tags");
    Definition::new(Service { name: "events", tagging: Some(tagging), unseen: UNSEEN })
        .gone_on(&["ResourceNotFoundException"])
}

fn is_name() -> impl Fn(&Value) -> Outcome {
    matches(r"^[\w.-]{1,64}$", "be up to 64 letters, digits and . _ -")
}

/// As with the peer, AWS is left to judge the rest.
fn starts_as_name() -> impl Fn(&Value) -> Outcome {
    matches(r"^[\w.-]", "hold only letters, digits and . _ -")
}

fn is_key() -> impl Fn(&Value) -> Outcome {
    matches(r"^[\w/:-]*$", "be a KMS key's id, alias or ARN")
}
