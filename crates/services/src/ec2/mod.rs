//! EC2 and VPC.

mod address_blocks;
mod blockers;
mod cidr;
pub mod compute;
mod describe;
mod egress_only_internet_gateway;
mod eip;
mod endpoint;
mod flow_log;
mod internet_gateway;
pub mod ipam;
mod lambda_interfaces;
mod nat_gateway;
mod network_acl;
mod network_interface;
mod outcomes;
mod prefix_list;
mod route_table;
mod security_group;
mod subnet;
mod takeover;
pub mod transit_gateway;
mod vpc;
pub mod vpn;

use std::time::Duration;

use describe::{bulk, filtered};
use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 57] = [
    resource(&["aws_default_network_acl"], network_acl::default),
    resource(&["aws_default_route_table"], route_table::default),
    resource(&["aws_default_security_group"], security_group::default::define),
    resource(&["aws_default_vpc"], vpc::default::define),
    resource(&["aws_ec2_managed_prefix_list"], prefix_list::define),
    resource(&["aws_egress_only_internet_gateway"], egress_only_internet_gateway::define),
    resource(&["aws_eip"], eip::define),
    resource(&["aws_flow_log"], flow_log::define),
    resource(&["aws_internet_gateway"], internet_gateway::define),
    resource(&["aws_nat_gateway"], nat_gateway::define),
    resource(&["aws_network_acl"], network_acl::define),
    resource(&["aws_network_acl_rule"], network_acl::rule::define),
    resource(&["aws_network_interface"], network_interface::define),
    resource(&["aws_route"], route_table::route::define),
    resource(&["aws_route_table"], route_table::define),
    resource(&["aws_route_table_association"], route_table::association::define),
    resource(&["aws_security_group"], security_group::define),
    resource(&["aws_security_group_rule"], security_group::rule::define),
    resource(&["aws_subnet"], subnet::define),
    resource(&["aws_vpc"], vpc::define),
    resource(&["aws_vpc_block_public_access_exclusion"], vpc::block_public_access::exclusion),
    resource(&["aws_vpc_block_public_access_options"], vpc::block_public_access::options),
    resource(&["aws_vpc_dhcp_options"], vpc::dhcp_options::define),
    resource(&["aws_vpc_dhcp_options_association"], vpc::dhcp_options_association::define),
    resource(&["aws_vpc_endpoint"], endpoint::define),
    resource(&["aws_vpc_ipv4_cidr_block_association"], vpc::ipv4_cidr_block_association::define),
    resource(&["aws_vpc_peering_connection"], vpc::peering::define),
    resource(&["aws_vpc_peering_connection_accepter"], vpc::peering::accepter),
    resource(&["aws_vpc_security_group_egress_rule"], security_group::vpc_rule::egress),
    resource(&["aws_vpc_security_group_ingress_rule"], security_group::vpc_rule::ingress),
    data(&["aws_ec2_managed_prefix_list"], prefix_list::lookup),
    data(&["aws_ec2_managed_prefix_lists"], prefix_list::plural),
    data(&["aws_eip"], eip::lookup),
    data(&["aws_eips"], eip::plural),
    data(&["aws_internet_gateway"], internet_gateway::lookup),
    data(&["aws_nat_gateway"], nat_gateway::lookup),
    data(&["aws_nat_gateways"], nat_gateway::plural),
    data(&["aws_network_acls"], network_acl::plural),
    data(&["aws_network_interface"], network_interface::lookup),
    data(&["aws_network_interfaces"], network_interface::plural),
    data(&["aws_prefix_list"], prefix_list::of_service),
    data(&["aws_route"], route_table::route::lookup),
    data(&["aws_route_table"], route_table::lookup),
    data(&["aws_route_tables"], route_table::plural),
    data(&["aws_security_group"], security_group::lookup),
    data(&["aws_security_groups"], security_group::plural),
    data(&["aws_subnet"], subnet::lookup),
    data(&["aws_subnets"], subnet::plural),
    data(&["aws_vpc"], vpc::lookup),
    data(&["aws_vpc_dhcp_options"], vpc::dhcp_options::lookup),
    data(&["aws_vpc_endpoint"], endpoint::lookup),
    data(&["aws_vpc_endpoint_service"], endpoint::service::lookup),
    data(&["aws_vpc_peering_connection"], vpc::peering_lookup::lookup),
    data(&["aws_vpc_peering_connections"], vpc::peering_lookup::plural),
    data(&["aws_vpc_security_group_rule"], security_group::vpc_rule::lookup),
    data(&["aws_vpc_security_group_rules"], security_group::vpc_rule::plural),
    data(&["aws_vpcs"], vpc::plural),
];

const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidParameterValue: Invalid IAM Instance Profile", minutes(2)),
    ("InvalidParameterValue: has no associated IAM Roles", minutes(2)),
];

fn service() -> Service {
    let tagging = Tagging {
        add: call("CreateTags").member("id", "Resources"),
        remove: call("DeleteTags").member("id", "Resources"),
        list: None,
    };
    Service { name: "ec2", tagging: Some(tagging), unseen: UNSEEN }
}
