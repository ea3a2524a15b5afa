//! `aws_vpn_gateway_route_propagation`.

use engine::{Definition, Unique, call, ids};

use crate::ec2::route_table::{NOT_FOUND, TABLES, enable_propagation};

const KEY: &[&str] = &["route_table_id", "vpn_gateway_id"];
const IN_ID: &[&str] = &["vpn_gateway_id", "route_table_id"];

pub fn define() -> Definition {
    Definition::new(crate::ec2::service())
        .keyed_by(KEY, ids::joined(IN_ID, "_"), ids::split(IN_ID, "_"))
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(NOT_FOUND)
        .create(enable_propagation())
        .read(call("DescribeRouteTables").at("RouteTables.PropagatingVgws"))
        .picked_by(&["vpn_gateway_id"])
        .in_bulk(TABLES.bulk())
        .delete(call("DisableVgwRoutePropagation"))
        .member("vpn_gateway_id", "GatewayId")
}
