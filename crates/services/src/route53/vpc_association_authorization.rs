//! `aws_route53_vpc_association_authorization`.

use engine::{Bulk, Call, Definition, Unique, call};
use serde_json::json;

const KEY: &[&str] = &["zone_id", "vpc_id"];

pub fn define() -> Definition {
    let list = || call("ListVPCAssociationAuthorizations").at("VPCs").member("zone_id", "HostedZoneId");
    Definition::new(super::service())
        .joined_key(KEY, ":")
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[super::NO_ZONE, "VPCAssociationAuthorizationNotFound"])
        .one_at_a_time_per("zone_id")
        .create(change("CreateVPCAssociationAuthorization"))
        .read(list())
        .picked_by(&["vpc_id"])
        .in_bulk(Bulk::kept("ListVPCAssociationAuthorizations"))
        .listed_by(list())
        .listed_as(|cx, vpc| json!({"zone_id": cx.text("zone_id"), "vpc_id": vpc["VPCId"]}).into())
        .delete(change("DeleteVPCAssociationAuthorization"))
}

fn change(operation: &'static str) -> Call {
    super::zone_association::with_vpc(operation).blocked_by("ConcurrentModification")
}
