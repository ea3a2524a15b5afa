//! `aws_vpc_dhcp_options_association`.

use engine::{Context, Definition, Unique, call, ids};
use serde_json::Value as Json;

use super::VPCS;

const IN_ID: &[&str] = &["dhcp_options_id", "vpc_id"];

pub fn define() -> Definition {
    Definition::new(crate::ec2::service())
        .keyed_by(&["vpc_id", "dhcp_options_id"], ids::joined(IN_ID, "-"), ids::split(&["vpc_id"], "/"))
        .unlocated()
        .unique(Unique::Upsert(&["vpc_id"]))
        .gone_on(&["InvalidVpcID.NotFound"])
        .create(call("AssociateDhcpOptions"))
        .read(VPCS.call().keeping(has_these_options))
        .in_bulk(VPCS.bulk())
        .update(call("AssociateDhcpOptions").sends(&["dhcp_options_id"]))
        .delete(call("AssociateDhcpOptions").with("DhcpOptionsId", "default"))
        .derive("id", |cx| ids::joined(IN_ID, "-")(&cx.object).into())
}

/// An import names only the VPC.
fn has_these_options(cx: &Context, vpc: &Json) -> bool {
    !cx.get("dhcp_options_id").is_set() || vpc["DhcpOptionsId"] == cx.text("dhcp_options_id")
}
