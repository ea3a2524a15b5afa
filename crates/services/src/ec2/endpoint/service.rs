//! The data source `aws_vpc_endpoint_service`.

use crate::common::hash;
use engine::{Context, Definition, JsonExt, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn lookup() -> Definition {
    let search = call("DescribeVpcEndpointServices")
        .at("ServiceDetails")
        .filter("service-type", "service_type")
        .filter("tag:", "tags")
        .adjust(&["service"], add_own_service);
    Definition::new(crate::ec2::service())
        .search(search)
        .member("service_type", "ServiceType.ServiceType")
        .member("private_dns_names", "PrivateDnsNames.PrivateDnsName")
        .derive("region", |cx| cx.get("service_region").clone())
        .derive("id", |cx| hash::of(cx.text("service_name")).to_string().into())
        .derive("arn", arn)
}

/// The service may be in another region than the caller.
fn arn(cx: &Context) -> Value {
    let (region, id) = (cx.text("service_region"), cx.found.text("ServiceId"));
    format!("arn:{}:ec2:{region}:{}:vpc-endpoint-service/{id}", cx.partition().id, cx.account()).into()
}

/// `service` is the short name of one of AWS's own.
fn add_own_service(cx: &Context, input: &mut Json) {
    if cx.get("service").is_set() {
        input["ServiceNames"] = json!([format!("com.amazonaws.{}.{}", cx.region, cx.text("service"))]);
    }
}
