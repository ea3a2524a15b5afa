//! A single route, as a table's `route` block or an `aws_route` describes it.

use engine::{Call, Context, Error, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::ec2::cidr;

/// The attribute in a block, the one in `aws_route`, and the member.
pub const DESTINATIONS: [(&str, &str, &str); 3] = [
    ("cidr_block", "destination_cidr_block", "DestinationCidrBlock"),
    ("ipv6_cidr_block", "destination_ipv6_cidr_block", "DestinationIpv6CidrBlock"),
    ("destination_prefix_list_id", "destination_prefix_list_id", "DestinationPrefixListId"),
];
/// The attribute and the member.
pub const TARGETS: [(&str, &str); 11] = [
    ("carrier_gateway_id", "CarrierGatewayId"),
    ("core_network_arn", "CoreNetworkArn"),
    ("egress_only_gateway_id", "EgressOnlyInternetGatewayId"),
    ("gateway_id", "GatewayId"),
    ("local_gateway_id", "LocalGatewayId"),
    ("nat_gateway_id", "NatGatewayId"),
    ("network_interface_id", "NetworkInterfaceId"),
    ("transit_gateway_id", "TransitGatewayId"),
    ("vpc_endpoint_id", "VpcEndpointId"),
    ("vpc_peering_connection_id", "VpcPeeringConnectionId"),
    ("instance_id", "InstanceId"),
];

/// A member, and its value.
type Choice<'a> = (&'static str, &'a str);

pub struct Route<'a> {
    pub destination: Choice<'a>,
    pub target: Choice<'a>,
}

impl<'a> Route<'a> {
    pub fn in_block(block: &'a Value) -> Result<Self> {
        let only = |choices: &[(&str, &'static str)], what: &str| {
            let set: Vec<_> = choices.iter().filter(|(name, _)| block.get(name).is_set()).collect();
            match set[..] {
                [(name, member)] => Ok((*member, block.get(name).text())),
                _ => Err(Error::Failed(format!(
                    "Each route needs exactly one {what}, and one has {}.",
                    set.len()
                ))),
            }
        };
        let destinations = DESTINATIONS.map(|(name, _, member)| (name, member));
        Ok(Self { destination: only(&destinations, "destination")?, target: only(&TARGETS, "target")? })
    }

    pub fn is_local(&self) -> bool {
        self.target.1 == "local"
    }

    pub fn has_destination_of(&self, other: &Route) -> bool {
        cidr::canonical(self.destination.1) == cidr::canonical(other.destination.1)
    }

    /// The input that creates or replaces the route.
    pub fn input(&self, table: &str) -> Json {
        let (member, target) = if self.is_local() {
            ("LocalTarget", json!(true))
        } else {
            (self.target.0, json!(self.target.1))
        };
        json!({"RouteTableId": table, self.destination.0: self.destination.1, member: target})
    }

    pub async fn delete(&self, cx: &Context, table: &str) -> Result<()> {
        cx.send(&delete(), json!({"RouteTableId": table, self.destination.0: self.destination.1}))
            .await
            .map(drop)
    }
}

/// A target that another account has just shared or attached may not show yet.
pub fn create() -> Call {
    call("CreateRoute")
        .retry_on("InvalidParameterException", minutes(5))
        .retry_on("InvalidTransitGatewayID.NotFound", minutes(5))
}

pub fn delete() -> Call {
    call("DeleteRoute")
        .tolerate("InvalidRoute.NotFound")
        .tolerate("InvalidParameterValue: cannot remove local route")
        .retry_on("InvalidParameterException", minutes(5))
}

pub fn leads_to(held: &Json, destination: &str) -> bool {
    let destination = cidr::canonical(destination);
    DESTINATIONS.iter().any(|(.., member)| held[member] == destination)
}

pub fn is_propagated(held: &Json) -> bool {
    held["Origin"] == "EnableVgwRoutePropagation"
}

/// Whether AWS adds and removes the route itself, on behalf of a gateway, an endpoint or VPC Lattice.
pub fn is_kept_by_aws(held: &Json) -> bool {
    let gateway = held.text("GatewayId");
    let is_of_endpoint = gateway.starts_with("vpce-") && !held["DestinationPrefixListId"].is_null();
    is_propagated(held) || is_of_endpoint || gateway == "VpcLattice"
}

/// The attributes of a route's target. AWS reports an endpoint as a gateway.
pub fn target_attributes(held: &Json) -> Value {
    let mut target = Value::object(TARGETS.map(|(name, member)| (name, held.text(member).into())));
    if held.text("GatewayId").starts_with("vpce-") {
        target.insert("vpc_endpoint_id", held.text("GatewayId"));
        target.insert("gateway_id", "");
    }
    target
}

/// Whether the route has this target. AWS takes a NAT gateway as `GatewayId` too, and reports it as what it is.
pub fn has_target(held: &Json, id: &str) -> bool {
    !id.is_empty() && TARGETS.iter().any(|(_, member)| held[member] == id)
}

pub fn as_block(held: &Json) -> Value {
    let mut block = target_attributes(held);
    DESTINATIONS.iter().for_each(|(name, _, member)| block.insert(name, held.text(member)));
    block
}
