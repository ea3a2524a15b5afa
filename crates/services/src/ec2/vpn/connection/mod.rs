//! `aws_vpn_connection`, and its data source.

mod options;
mod plan;
mod tunnels;

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::is_set;
use serde_json::json;
use tfplugin::Value;

use crate::ec2::describe::{Described, filtered, owned};
use crate::ec2::outcomes::cannot_change;

pub const CONNECTIONS: Described =
    Described { operation: "DescribeVpnConnections", id: "VpnConnections.VpnConnectionId", filter: "" };
pub const NOT_FOUND: &str = "InvalidVpnConnectionID.NotFound";
const NETWORKS: &[&str] = &[
    "local_ipv4_network_cidr",
    "local_ipv6_network_cidr",
    "remote_ipv4_network_cidr",
    "remote_ipv6_network_cidr",
];
const TRANSPORT: &str = "transport_transit_gateway_attachment_id";

pub fn define() -> Definition {
    let (arguments, attributes) = (tunnels::paths(options::arguments()), tunnels::attributes());
    let move_to = |gateway: &'static [&'static str]| {
        modify("ModifyVpnConnection").sends(gateway).when(is_set(gateway[0])).then_wait()
    };
    CONNECTIONS
        .resource()
        .planned_by(plan::rules())
        .with(owned("vpn-connection"))
        .unique(Unique::Not)
        .gone_on(&[NOT_FOUND])
        .status(super::STATUS)
        .allowed(minutes(90))
        .create(
            call("CreateVpnConnection")
                .at("VpnConnection")
                .under("Options")
                .adjust(arguments, tunnels::add_both),
        )
        .read(CONNECTIONS.call().under("Options"))
        .update_with(&["outside_ip_address_type"], cannot_change("outside_ip_address_type"))
        .update_with(&[TRANSPORT], cannot_change(TRANSPORT))
        .update(move_to(&["customer_gateway_id"]))
        .update(move_to(&["transit_gateway_id"]))
        .update(move_to(&["vpn_gateway_id"]))
        .update(modify("ModifyVpnConnectionOptions").sends_changed(NETWORKS).then_wait())
        .update_with([arguments, &["preshared_key_storage"]].concat().leak(), tunnels::change)
        .delete(call("DeleteVpnConnection").then_wait())
        .side_read_with(&["transit_gateway_attachment_id"], read_attachment)
        .derive_several(attributes, tunnels::read)
        .derive("preshared_key_storage", key_storage)
}

pub fn lookup() -> Definition {
    Definition::new(crate::ec2::service())
        .search(CONNECTIONS.call())
        .member("vgw_telemetries", "VgwTelemetry")
}

/// The connection can still read as available just after an earlier change has begun.
fn modify(operation: &'static str) -> Call {
    call(operation).blocked_by("IncorrectState").blocked_by("InvalidVpnConnection.InvalidState")
}

fn key_storage(cx: &Context) -> Value {
    if cx.found.text("PreSharedKeyArn").is_empty() { "Standard" } else { "SecretsManager" }.into()
}

async fn read_attachment(cx: Context) -> Result<Value> {
    let gateway = cx.text("transit_gateway_id");
    if gateway.is_empty() {
        return Ok(json!({"transit_gateway_attachment_id": ""}).into());
    }
    let search =
        filtered(&[("resource-id", cx.id()), ("resource-type", "vpn"), ("transit-gateway-id", gateway)]);
    let reply = cx.call("DescribeTransitGatewayAttachments", search).await?;
    let held = reply.all("TransitGatewayAttachments").into_iter().find(|held| held["State"] != "deleted");
    let id = held.map_or("", |held| held.text("TransitGatewayAttachmentId"));
    Ok(json!({"transit_gateway_attachment_id": id}).into())
}
