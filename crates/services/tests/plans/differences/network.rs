//! Deliberate differences in the rules of EC2's networking types.

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] = &[
    ("earlier connectivity", earlier_connectivity),
    ("unknown entries", unknown_entries),
    ("configured addresses", configured_addresses),
    ("longest prefix", longest_prefix),
    ("block after a length", block_after_a_length),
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

/// The peer plans no change when a network ACL's rules are unknown, so the apply skips the change or fails.
fn unknown_entries(it: &Evidence) -> bool {
    is_type(it, "aws_network_acl")
        && (it.is_plan_of("ingress") || it.is_plan_of("egress"))
        && it.case.config.get(&it.mismatch.path).is_unknown()
}

/// When one form of an interface's addresses changes, the peer plans the others as unknown even where they are
/// configured, and so does not apply them.
fn configured_addresses(it: &Evidence) -> bool {
    let forms = [
        "ipv6_address_count",
        "ipv6_address_list",
        "ipv6_addresses",
        "private_ip_list",
        "private_ips",
        "private_ips_count",
    ];
    let is_kept =
        |name| it.is_plan_of(name) && !it.case.config.get(name).is_null() && it.mismatch.theirs.is_unknown();
    is_type(it, "aws_network_interface") && forms.into_iter().any(is_kept)
}

/// AWS cannot unset a pool's longest prefix, so clearing it sends the longest there is, which is then no change.
fn longest_prefix(it: &Evidence) -> bool {
    let name = "allocation_max_netmask_length";
    it.is_plan_of(name)
        && it.case.config.get(name).is_zero()
        && [32, 128].contains(&it.case.prior.get(name).int())
}

/// Once a pool's block has a length, which every read gives it, the peer ignores a change of `cidr`.
fn block_after_a_length(it: &Evidence) -> bool {
    is_type(it, "aws_vpc_ipam_pool_cidr")
        && it.is_plan_of("cidr")
        && it.case.prior.get("netmask_length").is_set()
}
