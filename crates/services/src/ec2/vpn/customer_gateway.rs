//! `aws_customer_gateway`, and its data source.

use engine::{Context, Definition, JsonExt, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::Value as Json;

use crate::ec2::describe::{Described, owned};

const GATEWAYS: Described =
    Described { operation: "DescribeCustomerGateways", id: "CustomerGateways.CustomerGatewayId", filter: "" };
/// AWS answers a create that repeats these with the gateway that has them.
const DEVICE: &[&str] = &["ip_address", "bgp_asn", "bgp_asn_extended", "certificate_arn", "device_name"];

pub fn define() -> Definition {
    let namesakes = GATEWAYS.call().filter("ip-address", "ip_address").keeping(is_same_device);
    GATEWAYS
        .resource()
        .planned_by(rules())
        .with(owned("customer-gateway"))
        .unique(Unique::adopted(DEVICE, "InvalidCustomerGateway.DuplicateIpAddress", namesakes))
        .holds_no_data()
        .gone_on(&["InvalidCustomerGatewayID.NotFound"])
        .status(super::STATUS)
        .create(call("CreateCustomerGateway").at("CustomerGateway"))
        .delete(call("DeleteCustomerGateway").retry_on("IncorrectState", minutes(5)).then_wait())
}

pub fn lookup() -> Definition {
    define().as_data_source().search(GATEWAYS.call())
}

fn is_same_device(cx: &Context, gateway: &Json) -> bool {
    let members = [
        ("ip_address", "IpAddress"),
        ("bgp_asn_extended", "BgpAsnExtended"),
        ("certificate_arn", "CertificateArn"),
        ("device_name", "DeviceName"),
    ];
    members.iter().all(|(attribute, member)| gateway.text(member) == cx.text(attribute))
}

fn rules() -> Rules {
    Rules::default()
        .check("bgp_asn", checks::between(0..=4_294_967_295))
        .check("bgp_asn_extended", checks::between(0..=4_294_967_295))
        .check("ip_address", checks::ipv4_address)
}
