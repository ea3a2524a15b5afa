//! Transit gateways.

mod gateway;
mod link;
mod route;
mod route_table;
mod vpc_attachment;

use engine::{Entry, data, resource};
use planner::{Rules, checks};

pub static TYPES: [Entry; 14] = [
    resource(&["aws_ec2_transit_gateway"], gateway::define),
    resource(&["aws_ec2_transit_gateway_route"], route::define),
    resource(&["aws_ec2_transit_gateway_route_table"], route_table::define),
    resource(&["aws_ec2_transit_gateway_route_table_association"], link::association),
    resource(&["aws_ec2_transit_gateway_route_table_propagation"], link::propagation),
    resource(&["aws_ec2_transit_gateway_vpc_attachment"], vpc_attachment::define),
    data(&["aws_ec2_transit_gateway"], gateway::lookup),
    data(&["aws_ec2_transit_gateway_route_table"], route_table::lookup),
    data(&["aws_ec2_transit_gateway_route_table_associations"], link::associations),
    data(&["aws_ec2_transit_gateway_route_table_propagations"], link::propagations),
    data(&["aws_ec2_transit_gateway_route_table_routes"], route::plural),
    data(&["aws_ec2_transit_gateway_route_tables"], route_table::plural),
    data(&["aws_ec2_transit_gateway_vpc_attachment"], vpc_attachment::lookup),
    data(&["aws_ec2_transit_gateway_vpc_attachments"], vpc_attachment::plural),
];

const TABLE: &str = "transit_gateway_route_table_id";
const ATTACHMENT: &str = "transit_gateway_attachment_id";
const NO_TABLE: &str = "InvalidRouteTableID.NotFound";
const NO_ATTACHMENT: &str = "InvalidTransitGatewayAttachmentID.NotFound";

fn not_empty(attributes: &[&str]) -> Rules {
    attributes.iter().fold(Rules::default(), |rules, attribute| rules.check(attribute, checks::not_zero))
}
