//! `aws_lb_listener_certificate`.

use engine::{Bulk, Context, Definition, Result, Unique, call};
use serde_json::Value as Json;

const KEY: &[&str] = &["listener_arn", "certificate_arn"];

pub fn define() -> Definition {
    Definition::new(super::service())
        .joined_key(KEY, "_")
        .located_by("listener_arn")
        .unique(Unique::Upsert(KEY))
        .gone_on(&["ListenerNotFound"])
        .create(call("AddListenerCertificates"))
        .read(call("DescribeListenerCertificates").at("Certificates"))
        .in_bulk(Bulk::kept("DescribeListenerCertificates"))
        .narrow(this_certificate)
        .delete(call("RemoveListenerCertificates").tolerate("CertificateNotFound"))
        .member("certificate_arn", "Certificates.CertificateArn")
}

/// The listener's default certificate is listed too, and a second time if it was also added.
fn this_certificate(cx: &Context, mut listed: Vec<Json>) -> Result<Vec<Json>> {
    listed.retain(|it| it["CertificateArn"] == cx.text("certificate_arn") && it["IsDefault"] != true);
    Ok(listed)
}
