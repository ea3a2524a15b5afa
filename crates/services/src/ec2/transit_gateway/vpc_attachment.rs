//! `aws_ec2_transit_gateway_vpc_attachment`, and its data sources.

use engine::{Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::gateway::{GATEWAYS, NOT_FOUND};
use super::link::{ASSOCIATION, Link, PROPAGATION};
use super::{NO_ATTACHMENT, not_empty};
use crate::ec2::describe::{Described, put_difference};

const ATTACHMENTS: Described = Described {
    operation: "DescribeTransitGatewayVpcAttachments",
    id: "TransitGatewayVpcAttachments.TransitGatewayAttachmentId",
    filter: "transit-gateway-attachment-id",
};
const SETTINGS: &[&str] = &[
    "appliance_mode_support",
    "dns_support",
    "ipv6_support",
    "security_group_referencing_support",
    "subnet_ids",
];
/// The attribute, the link, and the gateway's default table for it.
const DEFAULTS: [(&str, Link, &str); 2] = [
    (
        "transit_gateway_default_route_table_association",
        ASSOCIATION,
        "Options.AssociationDefaultRouteTableId",
    ),
    (
        "transit_gateway_default_route_table_propagation",
        PROPAGATION,
        "Options.PropagationDefaultRouteTableId",
    ),
];
const DEFAULT_NAMES: &[&str] = &[DEFAULTS[0].0, DEFAULTS[1].0];

pub fn define() -> Definition {
    let siblings =
        ATTACHMENTS.call().filters(&[("transit-gateway-id", "transit_gateway_id"), ("vpc-id", "vpc_id")]);
    let create = call("CreateTransitGatewayVpcAttachment").at("TransitGatewayVpcAttachment").under("Options");
    let modify = call("ModifyTransitGatewayVpcAttachment").under("Options").sends_changed(SETTINGS);
    ATTACHMENTS
        .resource()
        .planned_by(not_empty(&["transit_gateway_id", "vpc_id"]))
        .located_by_shared("arn")
        .tagged_as("transit-gateway-attachment")
        .unique(Unique::refused(
            &["vpc_id", "transit_gateway_id"],
            "DuplicateTransitGatewayAttachment",
            siblings,
        ))
        .holds_no_data()
        .gone_on(&[NO_ATTACHMENT])
        .status(Status {
            at: "State",
            ready: &["available", "pendingAcceptance"],
            gone: &["deleted", "failed", "rejected"],
            ..Status::default()
        })
        // A gateway that another account has just shared may not show yet.
        .create(create.retry_on(NOT_FOUND, minutes(2)))
        .read(ATTACHMENTS.call().under("Options"))
        .update(modify.adjust(&["subnet_ids"], add_subnets).then_wait())
        .update_with(DEFAULT_NAMES, change_defaults)
        .delete(call("DeleteTransitGatewayVpcAttachment").retry_on("IncorrectState", minutes(5)).then_wait())
        .side_read_with(DEFAULT_NAMES, read_defaults)
        .derive("arn", |cx| {
            cx.arn("ec2", cx.text("vpc_owner_id"), &format!("transit-gateway-attachment/{}", cx.id())).into()
        })
}

pub fn lookup() -> Definition {
    define().as_data_source().search(ATTACHMENTS.call().under("Options"))
}

pub fn plural() -> Definition {
    Definition::new(crate::ec2::service())
        .search_all(ATTACHMENTS.call())
        .collects("ids", "TransitGatewayAttachmentId")
}

fn add_subnets(cx: &Context, input: &mut Json) {
    put_difference(cx, "subnet_ids", input, ["AddSubnetIds", "RemoveSubnetIds"]);
}

/// None if the gateway is another account's, whose tables the caller cannot see.
async fn own_gateway(cx: &Context) -> Result<Option<Json>> {
    let describe = GATEWAYS.call().tolerate(NOT_FOUND);
    let reply = cx.send(&describe, json!({"TransitGatewayIds": [cx.text("transit_gateway_id")]})).await?;
    Ok(Some(reply.at("TransitGateways").clone())
        .filter(|gateway| gateway["OwnerId"] == cx.text("vpc_owner_id")))
}

async fn change_defaults(cx: Context) -> Result<()> {
    let Some(gateway) = own_gateway(&cx).await? else { return Ok(()) };
    for (attribute, link, table) in DEFAULTS {
        if cx.changed(attribute) && !gateway.text(table).is_empty() {
            link.set(&cx, gateway.text(table), cx.id(), cx.get(attribute).is_true()).await?;
        }
    }
    Ok(())
}

/// What cannot be seen stays as it was written. The peer says `true`, and so plans a change of `false` for ever.
async fn read_defaults(cx: Context) -> Result<Value> {
    let (gateway, mut read) = (own_gateway(&cx).await?, Value::Null);
    for (attribute, link, table) in DEFAULTS {
        let is_linked = match &gateway {
            Some(gateway) => link.exists(&cx, gateway.text(table), cx.id()).await?,
            None => *cx.get(attribute) != Value::from(false),
        };
        read.insert(attribute, is_linked);
    }
    Ok(read)
}
