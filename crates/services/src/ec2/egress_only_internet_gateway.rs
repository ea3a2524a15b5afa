//! `aws_egress_only_internet_gateway`.

use engine::{Definition, Unique, call};

use super::describe::{Described, attached_vpc};

const GATEWAYS: Described = Described {
    operation: "DescribeEgressOnlyInternetGateways",
    id: "EgressOnlyInternetGateways.EgressOnlyInternetGatewayId",
    filter: "",
};

pub fn define() -> Definition {
    GATEWAYS
        .resource()
        .unlocated()
        .tagged_as("egress-only-internet-gateway")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidGatewayID.NotFound", "InvalidEgressOnlyInternetGatewayId.NotFound"])
        .create(
            call("CreateEgressOnlyInternetGateway").at("EgressOnlyInternetGateway").with_token("ClientToken"),
        )
        .delete(call("DeleteEgressOnlyInternetGateway"))
        .derive("vpc_id", |cx| attached_vpc(&cx.found, "Attachments").into())
}
