//! The data sources `aws_vpc_peering_connection` and `aws_vpc_peering_connections`.

use engine::{Definition, JsonExt};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::peering::{CONNECTIONS, STATUS};

const FILTERS: &[(&str, &str)] = &[
    ("accepter-vpc-info.cidr-block", "peer_cidr_block"),
    ("accepter-vpc-info.owner-id", "peer_owner_id"),
    ("accepter-vpc-info.vpc-id", "peer_vpc_id"),
    ("requester-vpc-info.cidr-block", "cidr_block"),
    ("requester-vpc-info.owner-id", "owner_id"),
    ("requester-vpc-info.vpc-id", "vpc_id"),
    ("status-code", "status"),
];
const MEMBERS: &[(&str, &str)] = &[
    ("id", "VpcPeeringConnectionId"),
    ("cidr_block", "RequesterVpcInfo.CidrBlock"),
    ("cidr_block_set", "RequesterVpcInfo.CidrBlockSet"),
    ("ipv6_cidr_block_set", "RequesterVpcInfo.Ipv6CidrBlockSet"),
    ("owner_id", "RequesterVpcInfo.OwnerId"),
    ("peer_cidr_block", "AccepterVpcInfo.CidrBlock"),
    ("peer_cidr_block_set", "AccepterVpcInfo.CidrBlockSet"),
    ("peer_ipv6_cidr_block_set", "AccepterVpcInfo.Ipv6CidrBlockSet"),
    ("peer_owner_id", "AccepterVpcInfo.OwnerId"),
    ("peer_region", "AccepterVpcInfo.Region"),
    ("peer_vpc_id", "AccepterVpcInfo.VpcId"),
    ("requester_region", "RequesterVpcInfo.Region"),
    ("status", "Status.Code"),
    ("vpc_id", "RequesterVpcInfo.VpcId"),
];

pub fn lookup() -> Definition {
    Definition::new(crate::ec2::service())
        .search(CONNECTIONS.search().filters(FILTERS))
        .status(STATUS)
        .members(MEMBERS)
        .derive("region", |cx| cx.found.text("RequesterVpcInfo.Region").into())
        .derive("accepter", |cx| options(&cx.found["AccepterVpcInfo"]))
        .derive("requester", |cx| options(&cx.found["RequesterVpcInfo"]))
}

pub fn plural() -> Definition {
    CONNECTIONS.plural(&[])
}

fn options(side: &Json) -> Value {
    match side.at("PeeringOptions.AllowDnsResolutionFromRemoteVpc") {
        Json::Null => Value::Null,
        resolves => json!({"allow_remote_vpc_dns_resolution": resolves}).into(),
    }
}
