//! Elastic Load Balancing, version 2.

mod actions;
mod listener;
mod listener_rule;
mod load_balancer;
mod target_group;
mod target_group_attachment;

use std::time::Duration;

use engine::{Arn, Bulk, Definition, Entry, Service, Tagging, call, minutes, resource};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub static TYPES: [Entry; 5] = [
    resource(&["aws_lb", "aws_alb"], load_balancer::define),
    resource(&["aws_lb_listener", "aws_alb_listener"], listener::define),
    resource(&["aws_lb_listener_rule", "aws_alb_listener_rule"], listener_rule::define),
    resource(&["aws_lb_target_group", "aws_alb_target_group"], target_group::define),
    resource(
        &["aws_lb_target_group_attachment", "aws_alb_target_group_attachment"],
        target_group_attachment::define,
    ),
];

/// Gateway load balancers' objects, and some partitions, take tags only once the object exists.
const NO_TAGS_IN_CREATE: &str = "ValidationError: cannot specify tags on creation";

const UNSEEN: &[(&str, Duration)] =
    &[("CertificateNotFound", minutes(5)), ("UnsupportedCertificate", minutes(5))];

fn service() -> Service {
    let tagging = Tagging {
        add: call("AddTags").member("id", "ResourceArns"),
        remove: call("RemoveTags").member("id", "ResourceArns"),
        list: Some(call("DescribeTags").member("id", "ResourceArns").at("TagDescriptions.Tags")),
    };
    Service { name: "elbv2", tagging: Some(tagging), unseen: UNSEEN }
}

/// A type whose id is its ARN, which AWS calls `member`.
fn identified_by(member: &'static str) -> Definition {
    Definition::new(service())
        .identified_by(member)
        .located_by("arn")
        .in_bulk(Bulk::by_ids("DescribeTags", "TagDescriptions.ResourceArn").filled_to(20))
}

fn resource_in(arn: &str) -> &str {
    Arn::parse(arn).map_or("", |arn| arn.resource)
}

fn is_name() -> impl Fn(&Value) -> Outcome {
    let words = "be up to 32 letters, digits and hyphens, with no hyphen at either end";
    matches("^[0-9A-Za-z]([0-9A-Za-z-]{0,30}[0-9A-Za-z])?$", words)
}

/// The generated suffix takes 26 of a name's 32 characters.
fn is_name_prefix() -> impl Fn(&Value) -> Outcome {
    matches(
        "^[0-9A-Za-z][0-9A-Za-z-]{0,5}$",
        "be up to 6 letters, digits and hyphens, and not start with a hyphen",
    )
}
