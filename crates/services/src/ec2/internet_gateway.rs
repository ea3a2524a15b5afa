//! `aws_internet_gateway`, and its data source.

use engine::{Context, Definition, Result, Unique, call};
use serde_json::json;

use super::describe::{Described, attached_vpc, shared};

const GATEWAYS: Described = Described {
    operation: "DescribeInternetGateways",
    id: "InternetGateways.InternetGatewayId",
    filter: "internet-gateway-id",
};

pub fn define() -> Definition {
    GATEWAYS
        .resource()
        .with(shared("internet-gateway"))
        .unique(Unique::Not)
        .gone_on(&["InvalidInternetGatewayID.NotFound"])
        .create(call("CreateInternetGateway").at("InternetGateway"))
        .update_with(&["vpc_id"], move_to_vpc)
        .before_delete(detach)
        .delete(call("DeleteInternetGateway").blocked_by("DependencyViolation"))
        .derive("vpc_id", |cx| attached_vpc(&cx.found, "Attachments").into())
}

pub fn lookup() -> Definition {
    define().as_data_source().search(GATEWAYS.search())
}

async fn move_to_vpc(cx: Context) -> Result<()> {
    detach(cx.clone()).await?;
    let attach = call("AttachInternetGateway").repeat_gives("Resource.AlreadyAssociated");
    cx.send(&attach, json!({"InternetGatewayId": cx.id(), "VpcId": cx.text("vpc_id")})).await.map(drop)
}

/// AWS refuses while anything in the VPC has a public address.
async fn detach(cx: Context) -> Result<()> {
    let vpc = cx.prior.get("vpc_id");
    if vpc.is_set() {
        let detach = call("DetachInternetGateway")
            .blocked_by("DependencyViolation")
            .tolerate("Gateway.NotAttached")
            .tolerate("InvalidVpcID.NotFound");
        cx.send(&detach, json!({"InternetGatewayId": cx.id(), "VpcId": vpc.text()})).await?;
    }
    Ok(())
}
