//! EC2 Auto Scaling.

mod group;
mod policy;
mod schedule;
mod traffic_source_attachment;

use std::time::Duration;

use engine::{Definition, Entry, Service, Unique, data, ids, minutes, resource};

pub static TYPES: [Entry; 6] = [
    resource(&["aws_autoscaling_group"], group::define),
    data(&["aws_autoscaling_group"], group::lookup),
    data(&["aws_autoscaling_groups"], group::plural),
    resource(&["aws_autoscaling_policy"], policy::define),
    resource(&["aws_autoscaling_schedule"], schedule::define),
    resource(&["aws_autoscaling_traffic_source_attachment"], traffic_source_attachment::define),
];

/// Auto Scaling has no code of its own for what is missing.
const GONE: &str = "ValidationError: not found";
const UNSEEN: &[(&str, Duration)] = &[
    ("ValidationError: Invalid IAM Instance Profile", minutes(2)),
    ("ValidationError: Invalid IamInstanceProfile", minutes(2)),
    ("ValidationError: Unable to publish test message to notification target", minutes(5)),
];

fn service() -> Service {
    Service { name: "autoscaling", tagging: None, unseen: UNSEEN }
}

/// A type that a put makes or changes. Its `key` is its group and its name, and its id is that name.
fn named_in_group(key: &'static [&'static str; 2]) -> Definition {
    Definition::new(service())
        .keyed_by(key, ids::joined(&key[1..], ""), ids::split(key, "/"))
        .located_by("arn")
        .unique(Unique::Upsert(key))
        .gone_on(&[GONE])
}
