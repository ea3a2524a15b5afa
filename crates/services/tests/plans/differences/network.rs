//! Deliberate differences in the rules of EC2's networking types.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("earlier connectivity", earlier_connectivity),
    ("unnamed zone", unnamed_zone),
    ("unknown address count", unknown_address_count),
    ("no primary address", no_primary_address),
    ("no mode", no_mode),
    ("zones of a zonal gateway", zones_of_a_zonal_gateway),
    ("known mode", known_mode),
    ("zone by name", zone_by_name),
    ("unknown entries", unknown_entries),
    ("configured addresses", configured_addresses),
    ("other address forms", other_address_forms),
    ("no addresses", no_addresses),
    ("second target", second_target),
    ("longest prefix", longest_prefix),
    ("block after a length", block_after_a_length),
];
const ADDRESS_FORMS: [&str; 6] = [
    "ipv6_address_count",
    "ipv6_address_list",
    "ipv6_addresses",
    "private_ip_list",
    "private_ips",
    "private_ips_count",
];

fn is_type(it: &Evidence, name: &str) -> bool {
    it.subject.planner.schema.name == name
}

/// The peer refuses to plan a NAT gateway of the other connectivity, because of addresses that only the old one has.
fn earlier_connectivity(it: &Evidence) -> bool {
    let is_only_in_state =
        |name: &str| it.case.prior.get(name).is_set() && !it.case.config.get(name).is_set();
    is_type(it, "aws_nat_gateway")
        && it.only_peer_fails()
        && ["allocation_id", "secondary_allocation_ids"].into_iter().any(is_only_in_state)
}

/// A NAT gateway's block that names no zone is a mistake. The peer may take it for a zone that the gateway has.
fn unnamed_zone(it: &Evidence) -> bool {
    let is_unnamed =
        |zone: &Value| zone.get("availability_zone").is_zero() && zone.get("availability_zone_id").is_zero();
    it.is_plan_of("availability_zone_address")
        && it.case.config.get("availability_zone_address").items().iter().any(is_unnamed)
}

/// An unknown count may be another one, which replaces the gateway. The peer can miss that.
fn unknown_address_count(it: &Evidence) -> bool {
    let name = "secondary_private_ip_address_count";
    it.is_plan_of(name) && it.case.config.get(name).is_unknown()
}

/// Only the loss of its primary address replaces an interface. No read stores one that is not among its addresses.
fn no_primary_address(it: &Evidence) -> bool {
    let has_one = it.case.prior.get("private_ips").items().contains(it.case.prior.get("private_ip"));
    it.is_plan_of("private_ips") && it.mismatch.aspect == Aspect::Replace && !has_one
}

/// The peer cannot plan a change of mode for a regional gateway whose state lacks the mode.
fn no_mode(it: &Evidence) -> bool {
    let is_regional = it.case.prior.get("availability_mode").text() == "regional";
    it.only_peer_fails() && is_regional && it.case.prior.get("regional_nat_gateway_auto_mode").is_zero()
}

/// AWS gives only a regional gateway zones of its own. The peer keeps such zones in any other's state.
fn zones_of_a_zonal_gateway(it: &Evidence) -> bool {
    it.is_plan_of("availability_zone_address")
        && it.case.prior.get("availability_zone_address").is_set()
        && it.case.prior.get("availability_mode").text() != "regional"
}

/// The configuration says which mode a replacement will have. The peer at times plans it as unknown.
fn known_mode(it: &Evidence) -> bool {
    it.is_plan_of("regional_nat_gateway_auto_mode")
        && it.mismatch.theirs.is_unknown()
        && !it.ours.replace.is_empty()
}

/// A zone that is given by its name keeps its id. The peer can plan the id as unknown, and so a change.
fn zone_by_name(it: &Evidence) -> bool {
    let name = "availability_zone_address";
    it.is_plan_of(name)
        && it.mismatch.ours == *it.case.prior.get(name)
        && !it.mismatch.theirs.is_wholly_known()
}

/// The peer plans no change when a network ACL's rules are unknown, so the apply skips the change or fails.
fn unknown_entries(it: &Evidence) -> bool {
    is_type(it, "aws_network_acl")
        && (it.is_plan_of("ingress") || it.is_plan_of("egress"))
        && it.case.config.get(&it.mismatch.path).is_unknown()
}

/// When one form of an interface's addresses changes, the peer plans the others as unknown even where they are
/// configured, and so does not apply them.
fn configured_addresses(it: &Evidence) -> bool {
    let is_kept =
        |name| it.is_plan_of(name) && !it.case.config.get(name).is_null() && it.mismatch.theirs.is_unknown();
    is_type(it, "aws_network_interface") && ADDRESS_FORMS.into_iter().any(is_kept)
}

/// The peer at times keeps one form of an interface's addresses while another changes, or is not known yet.
fn other_address_forms(it: &Evidence) -> bool {
    let is_changed =
        |name| !it.case.config.get(name).is_null() && it.case.config.get(name) != it.case.prior.get(name);
    is_type(it, "aws_network_interface")
        && ADDRESS_FORMS.into_iter().any(|name| it.is_plan_of(name))
        && it.mismatch.ours.is_unknown()
        && ADDRESS_FORMS.into_iter().any(is_changed)
}

/// An interface always has an address. For an empty set of them, the peer plans a change every time.
fn no_addresses(it: &Evidence) -> bool {
    let is_emptied = it.case.config.get("private_ips").is_zero() && it.case.prior.get("private_ips").is_set();
    is_emptied && ADDRESS_FORMS.into_iter().any(|name| it.is_plan_of(name))
}

/// The peer overlooks a route's network interface beside another target. The apply refuses such a route.
fn second_target(it: &Evidence) -> bool {
    let has_two = |route: &Value| {
        let others = ["instance_id", "nat_gateway_id"];
        route.get("network_interface_id").is_set() && others.iter().any(|other| route.get(other).is_set())
    };
    let routes = [it.case.prior.get("route").items(), it.case.config.get("route").items()].concat();
    it.is_plan_of("route") && routes.iter().any(has_two)
}

/// AWS cannot unset a pool's longest prefix, so clearing it sends the longest there is, which is then no change.
fn longest_prefix(it: &Evidence) -> bool {
    let name = "allocation_max_netmask_length";
    it.is_plan_of(name)
        && it.case.config.get(name).is_zero()
        && [32, 128].contains(&it.case.prior.get(name).int())
}

/// Once a pool's block has a length in its state, the peer ignores a change of `cidr`.
fn block_after_a_length(it: &Evidence) -> bool {
    is_type(it, "aws_vpc_ipam_pool_cidr")
        && it.is_plan_of("cidr")
        && it.case.prior.get("netmask_length").is_set()
}
