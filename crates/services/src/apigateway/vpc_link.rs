//! `aws_api_gateway_vpc_link`, and its data source.

use engine::{Definition, JsonExt, Status, Unique, call, minutes};

use super::patch::{self, Field, replace};

const FIELDS: &[Field] = &[("description", "/description", replace), ("name", "/name", replace)];
const STATUS: Status = Status {
    at: "status",
    ready: &["AVAILABLE"],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "statusMessage",
};

pub fn define() -> Definition {
    super::identified_by("vpcLinkId")
        .located_by("arn")
        .unique(Unique::Not)
        .status(STATUS)
        .allowed(minutes(20))
        .create(call("CreateVpcLink"))
        .read(call("GetVpcLink"))
        .update(patch::update("UpdateVpcLink", FIELDS).then_wait())
        .delete(call("DeleteVpcLink").then_wait())
        .derive("arn", |cx| super::arn(cx, &format!("/vpclinks/{}", cx.id())))
}

pub fn lookup() -> Definition {
    let search = super::items("GetVpcLinks").implies(&["name"]);
    define().as_data_source().search(search.keeping(|cx, link| link.text("name") == cx.text("name")))
}
