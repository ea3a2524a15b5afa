//! Site-to-Site VPN.

mod connection;
mod connection_route;
mod customer_gateway;
mod gateway;
mod gateway_attachment;
mod route_propagation;

use engine::{Entry, Status, data, resource};

pub static TYPES: [Entry; 9] = [
    resource(&["aws_customer_gateway"], customer_gateway::define),
    resource(&["aws_vpn_connection"], connection::define),
    resource(&["aws_vpn_connection_route"], connection_route::define),
    resource(&["aws_vpn_gateway"], gateway::define),
    resource(&["aws_vpn_gateway_attachment"], gateway_attachment::define),
    resource(&["aws_vpn_gateway_route_propagation"], route_propagation::define),
    data(&["aws_customer_gateway"], customer_gateway::lookup),
    data(&["aws_vpn_connection"], connection::lookup),
    data(&["aws_vpn_gateway"], gateway::lookup),
];

const STATUS: Status =
    Status { at: "State", ready: &["available"], failed: &[], gone: &["deleted"], reason_at: "" };
