//! `aws_vpc_ipv4_cidr_block_association`.

use engine::{Definition, Result, Status, Unique, call, ids};
use planner::{Rules, checks, is_set};
use tfplugin::Value;

use super::{VPCS, keep_block_from_ipam};

const BY_ID: &str = "cidr-block-association.association-id";

pub fn define() -> Definition {
    let blocks = || call("DescribeVpcs").at("Vpcs.CidrBlockAssociationSet");
    Definition::new(crate::ec2::service())
        .planned_by(rules())
        .identified_by("AssociationId")
        .imported_by(parse_import)
        .unlocated()
        .unique(Unique::refused(
            &["cidr_block", "vpc_id"],
            "CidrConflict",
            blocks().filter("vpc-id", "vpc_id"),
        ))
        .holds_no_data()
        .gone_on(&["InvalidVpcCidrBlockAssociationID.NotFound", "InvalidVpcID.NotFound"])
        .status(Status {
            at: "CidrBlockState.State",
            ready: &["associated"],
            gone: &["disassociated", "failed"],
            reason_at: "CidrBlockState.StatusMessage",
            ..Status::default()
        })
        .create(call("AssociateVpcCidrBlock").at("CidrBlockAssociation"))
        .read(blocks().filter(BY_ID, "id").keeping(|cx, block| block["AssociationId"] == cx.id()))
        .side_read(VPCS.call().filter(BY_ID, "id").reads(&["vpc_id"]).when(is_set("vpc_id").not()))
        .delete(call("DisassociateVpcCidrBlock").then_wait())
        .unreadable(&["ipv4_ipam_pool_id", "ipv4_netmask_length"])
}

/// The id may be followed by what AWS does not return.
fn parse_import(id: &str) -> Result<Value> {
    const PARTS: &[&str] = &["id", "ipv4_ipam_pool_id", "ipv4_netmask_length"];
    ids::split(&PARTS[..id.split(',').count().min(PARTS.len())], ",")(id)
}

fn rules() -> Rules {
    Rules::default()
        .check("cidr_block", checks::canonical_cidr)
        .check("cidr_block", checks::prefix_length(16..=28))
        .rule(keep_block_from_ipam)
}
