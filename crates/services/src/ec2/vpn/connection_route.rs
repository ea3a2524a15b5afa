//! `aws_vpn_connection_route`.

use engine::{Definition, Unique, call, ids};

use super::connection::{CONNECTIONS, NOT_FOUND};

const KEY: &[&str] = &["vpn_connection_id", "destination_cidr_block"];
const IN_ID: &[&str] = &["destination_cidr_block", "vpn_connection_id"];

pub fn define() -> Definition {
    Definition::new(crate::ec2::service())
        .keyed_by(KEY, ids::joined(IN_ID, ":"), ids::split(IN_ID, ":"))
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[NOT_FOUND, "InvalidRoute.NotFound"])
        .status(super::STATUS)
        .create(call("CreateVpnConnectionRoute"))
        .read(call("DescribeVpnConnections").at("VpnConnections.Routes"))
        .picked_by(&["destination_cidr_block"])
        .in_bulk(CONNECTIONS.bulk())
        .delete(call("DeleteVpnConnectionRoute").then_wait())
}
