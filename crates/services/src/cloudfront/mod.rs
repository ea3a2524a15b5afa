//! CloudFront.

mod connection_function;
mod distribution;
mod function;
mod monitoring_subscription;
mod origin_access;
mod policies;
mod trust_store;
mod vpc_origin;
mod wire;

use std::time::Duration;

use engine::{Context, Definition, Entry, Service, Tagging, call, data, minutes, resource};
use tfplugin::Value;

pub use distribution::hosted_zone_id;

pub static TYPES: [Entry; 19] = [
    resource(&["aws_cloudfront_cache_policy"], policies::cache),
    data(&["aws_cloudfront_cache_policy"], policies::cache_lookup),
    resource(&["aws_cloudfront_connection_function"], connection_function::define),
    resource(&["aws_cloudfront_distribution"], distribution::define),
    data(&["aws_cloudfront_distribution"], distribution::lookup),
    resource(&["aws_cloudfront_function"], function::define),
    data(&["aws_cloudfront_function"], function::lookup),
    resource(&["aws_cloudfront_monitoring_subscription"], monitoring_subscription::define),
    resource(&["aws_cloudfront_origin_access_control"], origin_access::control),
    data(&["aws_cloudfront_origin_access_control"], origin_access::control_lookup),
    data(&["aws_cloudfront_origin_access_identities"], origin_access::identities),
    resource(&["aws_cloudfront_origin_access_identity"], origin_access::identity),
    data(&["aws_cloudfront_origin_access_identity"], origin_access::identity_lookup),
    resource(&["aws_cloudfront_origin_request_policy"], policies::origin_request),
    data(&["aws_cloudfront_origin_request_policy"], policies::origin_request_lookup),
    resource(&["aws_cloudfront_response_headers_policy"], policies::response_headers),
    data(&["aws_cloudfront_response_headers_policy"], policies::response_headers_lookup),
    resource(&["aws_cloudfront_trust_store"], trust_store::define),
    resource(&["aws_cloudfront_vpc_origin"], vpc_origin::define),
];

const NO_ENTITY: &str = "EntityNotFound";
const UNSEEN: [(&str, Duration); 1] = [("InvalidViewerCertificate", minutes(1))];
/// How long a distribution that has let go of an object may still count as its user.
const RELEASE: Duration = minutes(2);

fn definition() -> Definition {
    tagged_by(&["arn"])
}

/// `arn` is the one attribute that holds the object's ARN.
fn tagged_by(arn: &'static [&'static str]) -> Definition {
    let on_arn = |call: engine::Call| call.sends(arn).member(arn[0], "Resource").implies(&["id"]);
    let tagging = Tagging {
        add: on_arn(wire::write("TagResource")),
        remove: on_arn(wire::write("UntagResource")),
        list: Some(on_arn(call("ListTagsForResource")).at("Tags.Items")),
    };
    Definition::new(Service { name: "cloudfront", tagging: Some(tagging), unseen: &UNSEEN })
}

/// For the kinds of object whose replies leave their ARN out.
fn arn(cx: &Context, kind: &str) -> Value {
    format!("arn:{}:cloudfront::{}:{kind}/{}", cx.partition().id, cx.account(), cx.id()).into()
}
