//! `aws_apigatewayv2_vpc_link`, and its data source.

use engine::{Definition, Status, Unique, call, minutes};

const STATUS: Status = Status {
    at: "VpcLinkStatus",
    // A link that has had no traffic for 60 days is inactive until the next request.
    ready: &["AVAILABLE", "INACTIVE"],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "VpcLinkStatusMessage",
};

pub fn define() -> Definition {
    super::definition()
        .identified_by("VpcLinkId")
        .located_by("arn")
        .unique(Unique::Not)
        .status(STATUS)
        .allowed(minutes(10))
        .create(call("CreateVpcLink"))
        .read(call("GetVpcLink"))
        .update(call("UpdateVpcLink").sends(&["name"]))
        .delete(call("DeleteVpcLink").then_wait())
        .derive("arn", |cx| super::arn(cx, &format!("/vpclinks/{}", cx.id())))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
