//! `aws_vpc_block_public_access_options` and `aws_vpc_block_public_access_exclusion`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use serde_json::Value as Json;
use tfplugin::Value;

use crate::ec2::describe::Described;

const EXCLUSIONS: Described = Described {
    operation: "DescribeVpcBlockPublicAccessExclusions",
    id: "VpcBlockPublicAccessExclusions.ExclusionId",
    filter: "",
};

pub fn options() -> Definition {
    Definition::new(crate::ec2::service())
        .singleton(|cx| cx.region.to_string())
        .unlocated()
        .status(Status { at: "State", ready: &["update-complete", "default-state"], ..Status::default() })
        .create(modify_options())
        .read(call("DescribeVpcBlockPublicAccessOptions").at("VpcBlockPublicAccessOptions"))
        .update(modify_options().sends(&["internet_gateway_block_mode"]).then_wait())
        .delete(modify_options().with("InternetGatewayBlockMode", "off").via(&[], turn_off))
}

pub fn exclusion() -> Definition {
    let modify = call("ModifyVpcBlockPublicAccessExclusion");
    EXCLUSIONS
        .resource()
        .located_by("resource_arn")
        .tagged_as("vpc-block-public-access-exclusion")
        .unique(Unique::Not)
        .gone_on(&[
            "InvalidVpcBlockPublicAccessExclusionId.NotFound",
            "InvalidVpcBlockPublicAccessExclusionID.NotFound",
        ])
        .status(Status {
            at: "State",
            ready: &["create-complete", "update-complete"],
            failed: &["create-failed", "update-failed"],
            gone: &["delete-complete"],
            reason_at: "Reason",
        })
        .create(call("CreateVpcBlockPublicAccessExclusion").at("VpcBlockPublicAccessExclusion"))
        .update(modify.sends(&["internet_gateway_exclusion_mode"]).then_wait())
        .delete(call("DeleteVpcBlockPublicAccessExclusion").then_wait())
        .derive("subnet_id", |cx| excluded(cx, ":subnet/"))
        .derive("vpc_id", |cx| excluded(cx, ":vpc/"))
}

fn modify_options() -> Call {
    call("ModifyVpcBlockPublicAccessOptions")
}

async fn turn_off(mut cx: Context, input: Json) -> Result<Json> {
    let reply = cx.send(&modify_options(), input).await?;
    cx.wait_until_ready().await?;
    Ok(reply)
}

fn excluded(cx: &Context, kind: &str) -> Value {
    cx.found.text("ResourceArn").split_once(kind).map(|(_, id)| id).into()
}
