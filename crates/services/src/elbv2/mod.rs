//! Elastic Load Balancing, version 2.

mod actions;
mod listener;
mod listener_certificate;
mod listener_rule;
mod load_balancer;
mod target_group;
mod target_group_attachment;
mod trust_store;
mod trust_store_revocation;

use std::time::Duration;

use engine::{
    Arn, Bulk, Context, Definition, Entry, JsonExt, Result, Service, Tagging, call, data, minutes, resource,
};
use planner::checks::{Outcome, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub static TYPES: [Entry; 14] = [
    resource(&["aws_lb", "aws_alb"], load_balancer::define),
    data(&["aws_lb", "aws_alb"], load_balancer::lookup),
    resource(&["aws_lb_listener", "aws_alb_listener"], listener::define),
    data(&["aws_lb_listener", "aws_alb_listener"], listener::lookup),
    resource(&["aws_lb_listener_certificate", "aws_alb_listener_certificate"], listener_certificate::define),
    resource(&["aws_lb_listener_rule", "aws_alb_listener_rule"], listener_rule::define),
    data(&["aws_lb_listener_rule"], listener_rule::lookup),
    resource(&["aws_lb_target_group", "aws_alb_target_group"], target_group::define),
    data(&["aws_lb_target_group", "aws_alb_target_group"], target_group::lookup),
    resource(
        &["aws_lb_target_group_attachment", "aws_alb_target_group_attachment"],
        target_group_attachment::define,
    ),
    resource(&["aws_lb_trust_store"], trust_store::define),
    data(&["aws_lb_trust_store"], trust_store::lookup),
    resource(&["aws_lb_trust_store_revocation"], trust_store_revocation::define),
    data(&["aws_lbs"], load_balancer::plural),
];

/// Gateway load balancers' objects, and some partitions, take tags only once the object exists.
const NO_TAGS_IN_CREATE: &str = "ValidationError: cannot specify tags on creation";

const UNSEEN: &[(&str, Duration)] =
    &[("CertificateNotFound", minutes(5)), ("UnsupportedCertificate", minutes(5))];

fn service() -> Service {
    service_tagging(&["id"])
}

/// `arn` is the attribute that holds the object's ARN.
fn service_tagging(arn: &'static [&'static str; 1]) -> Service {
    let on_it = |operation| call(operation).along_with(arn).member(arn[0], "ResourceArns");
    let list = on_it("DescribeTags").at("TagDescriptions.Tags");
    let tagging = Tagging { add: on_it("AddTags"), remove: on_it("RemoveTags"), list: Some(list) };
    Service { name: "elbv2", tagging: Some(tagging), unseen: UNSEEN }
}

/// A type whose id is its ARN, which AWS calls `member`.
fn identified_by(member: &'static str) -> Definition {
    Definition::new(service())
        .identified_by(member)
        .located_by("arn")
        .in_bulk(Bulk::by_ids("DescribeTags", "TagDescriptions.ResourceArn").filled_to(20))
}

/// AWS refuses a search by both.
fn prefer_arn(cx: &Context, input: &mut Json) {
    if cx.get("arn").is_set() {
        input["Names"] = Json::Null;
    }
}

/// A deleted load balancer's interfaces linger, and hold on to its addresses, subnets and security groups. Their
/// description has the attribute `name`. The load balancer itself is gone, so as with the peer nothing here fails.
pub async fn wait_for_interfaces(cx: Context, name: &str) -> Result<()> {
    let describe = call("DescribeNetworkInterfaces").of("ec2");
    let filters = json!({"Filters": [{"Name": "description", "Values": [format!("ELB {}", cx.text(name))]}]});
    let mut patience = cx.patience_for(minutes(5), "its network interfaces to go");
    while cx
        .send(&describe, filters.clone())
        .await
        .is_ok_and(|reply| !reply.all("NetworkInterfaces").is_empty())
    {
        if patience.pause().await.is_err() {
            break;
        }
    }
    Ok(())
}

/// Gateway load balancers take no scheme, and public is the others' default.
pub fn scheme(internal: &Value) -> Json {
    internal.is_true().then_some("internal").into()
}

fn resource_in(arn: &str) -> &str {
    Arn::parse(arn).map_or("", |arn| arn.resource)
}

pub fn is_name() -> impl Fn(&Value) -> Outcome {
    let words = "be up to 32 letters, digits and hyphens, with no hyphen at either end";
    matches("^[0-9A-Za-z]([0-9A-Za-z-]{0,30}[0-9A-Za-z])?$", words)
}

/// The generated suffix takes 26 of a name's 32 characters.
pub fn is_name_prefix() -> impl Fn(&Value) -> Outcome {
    matches(
        "^[0-9A-Za-z][0-9A-Za-z-]{0,5}$",
        "be up to 6 letters, digits and hyphens, and not start with a hyphen",
    )
}
