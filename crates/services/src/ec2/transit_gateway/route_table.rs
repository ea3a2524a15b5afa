//! `aws_ec2_transit_gateway_route_table`, and its data sources.

use engine::{Definition, Status, Unique, call, minutes};

use super::{NO_TABLE, not_empty};
use crate::ec2::describe::{Described, owned};

const TABLES: Described = Described {
    operation: "DescribeTransitGatewayRouteTables",
    id: "TransitGatewayRouteTables.TransitGatewayRouteTableId",
    filter: "transit-gateway-route-table-id",
};

pub fn define() -> Definition {
    TABLES
        .resource()
        .planned_by(not_empty(&["transit_gateway_id"]))
        .with(owned("transit-gateway-route-table"))
        .unique(Unique::Not)
        .gone_on(&[NO_TABLE])
        .status(Status { at: "State", ready: &["available"], gone: &["deleted"], ..Status::default() })
        .create(call("CreateTransitGatewayRouteTable").at("TransitGatewayRouteTable"))
        .delete(call("DeleteTransitGatewayRouteTable").retry_on("IncorrectState", minutes(5)).then_wait())
}

pub fn lookup() -> Definition {
    define().as_data_source().search(TABLES.call())
}

pub fn plural() -> Definition {
    TABLES.plural(&[])
}
