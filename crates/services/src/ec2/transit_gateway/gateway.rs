//! `aws_ec2_transit_gateway`, and its data source.

use engine::{Context, Definition, JsonExt, Status, Unique, call};
use planner::Rules;
use planner::checks::{self, Outcome, must, parse_cidr};
use serde_json::Value as Json;
use tfplugin::Value;

use crate::ec2::describe::{Described, put_difference};

pub const GATEWAYS: Described = Described {
    operation: "DescribeTransitGateways",
    id: "TransitGateways.TransitGatewayId",
    filter: "transit-gateway-id",
};
pub const NOT_FOUND: &str = "InvalidTransitGatewayID.NotFound";
const BLOCKS: &str = "transit_gateway_cidr_blocks";
const SETTINGS: &[&str] = &[
    "amazon_side_asn",
    "auto_accept_shared_attachments",
    "default_route_table_association",
    "default_route_table_propagation",
    "description",
    "dns_support",
    "encryption_support",
    "security_group_referencing_support",
    BLOCKS,
    "vpn_ecmp_support",
];

pub fn define() -> Definition {
    let modify = call("ModifyTransitGateway").under("Options").sends_changed(SETTINGS);
    GATEWAYS
        .resource()
        .planned_by(rules())
        .located_by_shared("arn")
        .tagged_as("transit-gateway")
        .unique(Unique::Not)
        .gone_on(&[NOT_FOUND])
        .status(Status { at: "State", ready: &["available"], gone: &["deleted"], ..Status::default() })
        .create(call("CreateTransitGateway").at("TransitGateway").under("Options"))
        .read(GATEWAYS.call().under("Options"))
        .update(modify.adjust(&[BLOCKS], add_blocks).then_wait())
        .delete(call("DeleteTransitGateway").blocked_by("IncorrectState").then_wait())
        .derive("encryption_support", encryption)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(GATEWAYS.call().under("Options"))
}

fn add_blocks(cx: &Context, input: &mut Json) {
    if cx.changed(BLOCKS) {
        let members = ["AddTransitGatewayCidrBlocks", "RemoveTransitGatewayCidrBlocks"];
        put_difference(cx, BLOCKS, &mut input["Options"], members);
    }
}

fn encryption(cx: &Context) -> Value {
    match cx.found.text("Options.EncryptionSupport.EncryptionState") {
        "enabled" | "enabling" => "enable".into(),
        "disabled" | "disabling" => "disable".into(),
        _ => Value::Null,
    }
}

fn rules() -> Rules {
    // Only to match the peer. AWS makes a default table only with the gateway.
    let is_turned_on = |old: &Value, new: &Value| (old.text(), new.text()) == ("disable", "enable");
    Rules::default()
        .check(BLOCKS, check_block)
        .replace_if("default_route_table_association", is_turned_on)
        .replace_if("default_route_table_propagation", is_turned_on)
}

fn check_block(block: &Value) -> Outcome {
    checks::canonical_cidr(block)?;
    let fits = parse_cidr(block.text())
        .is_some_and(|(address, bits)| bits <= if address.is_ipv4() { 24 } else { 64 });
    must(fits, "be a /24 or larger, or with IPv6 a /64 or larger")?;
    must(!block.text().starts_with("169.254."), "not lie within 169.254.0.0/16")
}
