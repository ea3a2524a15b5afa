//! Deliberate differences in the rules of the types for compute, its groups and DNS.

use std::collections::BTreeSet;

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("unchangeable", unchangeable),
    ("placeholder id", placeholder_id),
    ("initialization rate", initialization_rate),
    ("zero spelled out", zero_spelled_out),
    ("rewritten policy", rewritten_policy),
    ("addresses in one subnet", addresses_in_one_subnet),
    ("address held twice", address_held_twice),
    ("default permissions", default_permissions),
    ("known distribution", known_distribution),
    ("empty price", empty_price),
];

/// No call changes these. The peer plans an update that does nothing, and so plans it again and again.
fn unchangeable(it: &Evidence) -> bool {
    let paths: &[&str] = match it.subject.family.as_str() {
        "aws_ec2_capacity_reservation" => &["outpost_arn", "placement_group_arn"],
        "aws_route53_key_signing_key" => &["key_management_service_arn"],
        "aws_spot_instance_request" => &["launch_template.version", "spot_type"],
        _ => &[],
    };
    it.mismatch.aspect == Aspect::Replace
        && it.mismatch.ours.is_true()
        && paths.contains(&it.mismatch.path.as_str())
}

/// For a launch template that is named anew, the peer plans the text "unknown" as its id, and zeros for whatever
/// else in the block is unknown. Other resources would be planned with those.
fn placeholder_id(it: &Evidence) -> bool {
    let block = it.mismatch.path.split('.').next().unwrap_or_default();
    it.subject.family == "aws_autoscaling_group"
        && it.mismatch.aspect == Aspect::State
        && holds_placeholder(it.theirs.state.get(block))
}

fn holds_placeholder(value: &Value) -> bool {
    value.text() == "unknown" || value.items().iter().chain(value.entries().values()).any(holds_placeholder)
}

/// The rate counts only while a new volume is filled, so no change of it is planned.
fn initialization_rate(it: &Evidence) -> bool {
    it.is_plan_of("volume_initialization_rate") && it.mismatch.ours == *it.case.prior.get(&it.mismatch.path)
}

/// Writing `false` or `0` for what is stored as null changes nothing. The peer at times plans an update for it.
fn zero_spelled_out(it: &Evidence) -> bool {
    let is_spelled_out = |(name, value): (&String, &Value)| {
        [false.into(), 0.into()].contains(value) && it.case.prior.get(name).is_null()
    };
    ["aws_ecr_repository", "aws_launch_template", "aws_volume_attachment", "aws_vpc_ipam_pool"]
        .contains(&it.subject.family.as_str())
        && it.mismatch.aspect == Aspect::State
        && it.ours.state == it.case.prior
        && it.case.config.entries().iter().any(is_spelled_out)
}

/// AWS chooses a price that is written as `""`, but the peer plans that as it stands.
fn empty_price(it: &Evidence) -> bool {
    it.is_plan_of("spot_price") && it.mismatch.ours.is_unknown() && it.mismatch.theirs.is_zero()
}

/// When overrides change, the peer plans their whole policy anew, with zeros for what is null or left to AWS.
fn rewritten_policy(it: &Evidence) -> bool {
    let overrides = "mixed_instances_policy.launch_template.override";
    it.mismatch.aspect == Aspect::State
        && it.mismatch.path.starts_with("mixed_instances_policy.")
        && !it.mismatch.ours.is_set()
        && it.mismatch.theirs.is_zero()
        && it.case.prior.at(overrides) != it.case.config.at(overrides)
}

/// The peer tells addresses apart without `ipv6`, so it silently drops one of two, or a change of one.
fn addresses_in_one_subnet(it: &Evidence) -> bool {
    let addresses =
        [it.case.prior.get("ip_address").items(), it.case.config.get("ip_address").items()].concat();
    let are_twins = |left: &Value, right: &Value| {
        left.get("subnet_id") == right.get("subnet_id") && left.get("ipv6").text() != right.get("ipv6").text()
    };
    it.is_plan_of("ip_address")
        && addresses.iter().any(|left| addresses.iter().any(|right| are_twins(left, right)))
}

/// A generated state can hold one address twice. Either provider may keep either's id.
fn address_held_twice(it: &Evidence) -> bool {
    let held = it.case.prior.get("ip_address").items();
    let places: BTreeSet<_> =
        held.iter().map(|address| (address.get("subnet_id"), address.get("ip"))).collect();
    it.is_plan_of("ip_address") && places.len() < held.len()
}

/// AWS gives a share that names no permission its defaults. The peer then replaces it in every plan.
fn default_permissions(it: &Evidence) -> bool {
    it.is_plan_of("permission_arns") && it.case.config.get("permission_arns").is_zero()
}

/// Both providers send 0 for these numbers when they are left out. The peer plans that only with some overrides.
fn known_distribution(it: &Evidence) -> bool {
    it.mismatch.path.starts_with("mixed_instances_policy.instances_distribution.")
        && it.mismatch.ours == 0.into()
        && it.mismatch.theirs.is_unknown()
}
