//! `aws_cloudfront_vpc_origin`.

use engine::{Call, Definition, JsonExt, Status, Unique, call};
use planner::{Rules, checks};

use super::wire;

const CONFIG: &str = "vpc_origin_endpoint_config";
const NAME: &str = "vpc_origin_endpoint_config.name";
const STATUS: Status =
    Status { at: "VpcOrigin.Status", ready: &["Deployed"], failed: &["Failed"], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    let namesakes = wire::listing("ListVpcOrigins", "VpcOriginList")
        .at("VpcOriginList.Items")
        .keeping(|cx, origin| origin.text("Name") == cx.text(NAME));
    super::definition()
        .planned_by(rules())
        .identified_by("Id")
        .located_by_shared("arn")
        .unique(Unique::refused(&[NAME], "EntityAlreadyExists", namesakes))
        .holds_no_data()
        .gone_on(&[super::NO_ENTITY])
        .status(STATUS)
        .create(wire::write("CreateVpcOrigin").at("VpcOrigin"))
        .read(get())
        .update(wire::versioned("UpdateVpcOrigin", get).sends_whole(&[CONFIG]).then_wait())
        .delete(wire::delete("DeleteVpcOrigin", get, "CannotDeleteEntityWhileInUse").then_wait())
}

fn get() -> Call {
    call("GetVpcOrigin").under("VpcOrigin")
}

fn rules() -> Rules {
    let parts = [
        "arn",
        "http_port",
        "https_port",
        "name",
        "origin_protocol_policy",
        "origin_ssl_protocols",
        "origin_ssl_protocols.items",
        "origin_ssl_protocols.quantity",
    ];
    let protocols = checks::one_of(&["SSLv3", "TLSv1", "TLSv1.1", "TLSv1.2"]);
    let rules = Rules::default()
        .in_place(&["tags", CONFIG])
        .keeps_state("arn", true)
        .keeps_state("etag", false)
        .keeps_state("id", true)
        .check("vpc_origin_endpoint_config.origin_ssl_protocols.items", protocols);
    parts.iter().fold(rules, |rules, part| rules.replaces(&format!("{CONFIG}.{part}"), false))
}
