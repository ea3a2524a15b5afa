//! `aws_vpn_gateway_attachment`.

use engine::{Call, Definition, Status, Unique, call, ids, minutes};
use tfplugin::Value;

use super::gateway::{GATEWAYS, NOT_FOUND};
use crate::common::hash;

const KEY: &[&str] = &["vpn_gateway_id", "vpc_id"];

pub fn define() -> Definition {
    Definition::new(crate::ec2::service())
        .keyed_by(KEY, compose_id, ids::split(KEY, "/"))
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[NOT_FOUND])
        .status(Status { at: "State", ready: &["attached"], gone: &["detached"], ..Status::default() })
        .create(attach())
        .read(call("DescribeVpnGateways").at("VpnGateways.VpcAttachments"))
        .picked_by(&["vpc_id"])
        .in_bulk(GATEWAYS.bulk())
        .delete(detach().then_wait())
}

pub fn attach() -> Call {
    call("AttachVpnGateway").retry_on(NOT_FOUND, minutes(2))
}

pub fn detach() -> Call {
    call("DetachVpnGateway").tolerate("InvalidVpnGatewayAttachment.NotFound")
}

/// Only to match the peer.
fn compose_id(attachment: &Value) -> String {
    let pair = ids::joined(&["vpc_id", "vpn_gateway_id"], "-")(attachment);
    format!("vpn-attachment-{:x}", hash::of(&pair))
}
