//! `aws_vpn_gateway`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::gateway_attachment::{attach, detach};
use crate::ec2::describe::{Described, attached_vpc, owned};

pub const GATEWAYS: Described =
    Described { operation: "DescribeVpnGateways", id: "VpnGateways.VpnGatewayId", filter: "" };
pub const NOT_FOUND: &str = "InvalidVpnGatewayID.NotFound";
/// Some regions gave these to gateways before the number could be chosen.
const EARLY_NUMBERS: &[&str] = &["7224", "9059", "10124", "17493"];

pub fn define() -> Definition {
    GATEWAYS
        .resource()
        .planned_by(Rules::default().check("amazon_side_asn", check_number))
        .with(owned("vpn-gateway"))
        .unique(Unique::Not)
        .gone_on(&[NOT_FOUND])
        .status(super::STATUS)
        .create(call("CreateVpnGateway").at("VpnGateway").with("Type", "ipsec.1"))
        .update_with(&["vpc_id"], move_to_vpc)
        .before_delete(leave_vpc)
        .delete(call("DeleteVpnGateway").retry_on("IncorrectState", minutes(5)).then_wait())
        .derive("vpc_id", |cx| attached_vpc(&cx.found, "VpcAttachments").into())
        .derive("availability_zone", zone)
}

pub fn lookup() -> Definition {
    let filters = [
        ("amazon-side-asn", "amazon_side_asn"),
        ("attachment.vpc-id", "attached_vpc_id"),
        ("availability-zone", "availability_zone"),
        ("state", "state"),
    ];
    let is_attached = |cx: &Context, gateway: &Json| {
        ["", attached_vpc(gateway, "VpcAttachments")].contains(&cx.text("attached_vpc_id"))
    };
    define()
        .as_data_source()
        .search(GATEWAYS.search().filters(&filters).keeping(is_attached))
        .derive("attached_vpc_id", |cx| attached_vpc(&cx.found, "VpcAttachments").into())
        .derive("availability_zone", |cx| cx.found.text("AvailabilityZone").into())
}

async fn move_to_vpc(mut cx: Context) -> Result<()> {
    leave_vpc(cx.clone()).await?;
    let vpc = cx.text("vpc_id").to_owned();
    let attach = attach().repeat_gives("VpnGatewayAttachmentLimitExceeded");
    cx.send(&attach, json!({"VpnGatewayId": cx.id(), "VpcId": vpc})).await?;
    cx.wait_until("it to be attached", |gateway| Ok(attached_vpc(gateway, "VpcAttachments") == vpc)).await
}

async fn leave_vpc(cx: Context) -> Result<()> {
    let vpc = cx.prior.get("vpc_id").text();
    if vpc.is_empty() {
        return Ok(());
    }
    cx.send(&detach(), json!({"VpnGatewayId": cx.id(), "VpcId": vpc})).await?;
    let has_left = |gateway: &Json| {
        gateway.all("VpcAttachments").iter().all(|held| held["VpcId"] != vpc || held["State"] == "detached")
    };
    let mut patience = cx.patience("it to be detached");
    while !has_left(cx.run(&GATEWAYS.call()).await?.at("VpnGateways")) {
        patience.pause().await?;
    }
    Ok(())
}

/// AWS does not always repeat the zone.
fn zone(cx: &Context) -> Value {
    match cx.found.text("AvailabilityZone") {
        "" | "none" => cx.prior.get("availability_zone").clone(),
        zone => zone.into(),
    }
}

fn check_number(number: &Value) -> checks::Outcome {
    let is_private =
        checks::either(checks::between(64512..=65534), checks::between(4_200_000_000..=4_294_967_294));
    if EARLY_NUMBERS.contains(&number.text()) { Ok(()) } else { is_private(number) }
}
