//! Step Functions.

mod activity;
mod alias;
mod state_machine;

use std::time::Duration;

use engine::{Definition, Entry, Service, Tagging, data, minutes, resource};

pub static TYPES: [Entry; 7] = [
    resource(&["aws_sfn_activity"], activity::define),
    data(&["aws_sfn_activity"], activity::lookup),
    resource(&["aws_sfn_alias"], alias::define),
    data(&["aws_sfn_alias"], alias::lookup),
    resource(&["aws_sfn_state_machine"], state_machine::define),
    data(&["aws_sfn_state_machine"], state_machine::lookup),
    data(&["aws_sfn_state_machine_versions"], state_machine::versions),
];

/// AWS checks that the role may be assumed, and may write logs and event rules.
const UNSEEN: &[(&str, Duration)] = &[
    ("AccessDeniedException: authorized to assume the provided role", minutes(5)),
    ("AccessDeniedException: not authorized to access the Log Destination", minutes(5)),
    ("AccessDeniedException: not authorized to create managed-rule", minutes(5)),
];

fn definition() -> Definition {
    let tagging = Some(Tagging::by("id", "resourceArn", "tags"));
    Definition::new(Service { name: "stepfunctions", tagging, unseen: UNSEEN })
}
