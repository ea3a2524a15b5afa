//! EC2 and VPC.

mod blockers;
pub mod compute;
mod ipam;
mod security_group;
mod security_group_rule;
mod subnet;
mod vpc;

use std::time::Duration;

use engine::{Bulk, Entry, Service, Tagging, call, minutes, resource};
use serde_json::{Value as Json, json};

pub static TYPES: [Entry; 4] = [
    resource(&["aws_security_group"], security_group::define),
    resource(&["aws_subnet"], subnet::define),
    resource(&["aws_vpc"], vpc::define),
    resource(&["aws_vpc_security_group_ingress_rule"], security_group_rule::define),
];

const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidParameterValue: Invalid IAM Instance Profile", minutes(2)),
    ("InvalidParameterValue: has no associated IAM Roles", minutes(2)),
];

fn service() -> Service {
    let tagging = Tagging {
        add: call("CreateTags").member("id", "Resources"),
        remove: call("DeleteTags").member("id", "Resources"),
        list: None,
    };
    Service { name: "ec2", tagging: Some(tagging), unseen: UNSEEN }
}

/// For a describe call that takes ids, has a filter on them, and lists in pages.
fn bulk(operation: &'static str, id: &'static str, filter: &'static str) -> Bulk {
    Bulk::by_ids(operation, id).through_filter(filter).listed("MaxResults", 400)
}

/// The input of a describe call with these filters, each with one value.
fn filtered(filters: &[(&str, &str)]) -> Json {
    let filters: Json =
        filters.iter().map(|(name, value)| json!({"Name": name, "Values": [value]})).collect();
    json!({"Filters": filters})
}
