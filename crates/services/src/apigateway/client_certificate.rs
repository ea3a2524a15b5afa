//! `aws_api_gateway_client_certificate`.

use engine::{Definition, Unique, call};
use tfplugin::Value;

use super::patch;
use crate::common::time;

pub fn define() -> Definition {
    super::definition()
        .identified_by("clientCertificateId")
        .located_by("arn")
        .unique(Unique::Not)
        .create(call("GenerateClientCertificate"))
        .read(call("GetClientCertificate"))
        .update(patch::update("UpdateClientCertificate", &[("description", "/description", patch::replace)]))
        .delete(call("DeleteClientCertificate"))
        .convert("created_date", Value::to_json, time::as_go_prints_it)
        .convert("expiration_date", Value::to_json, time::as_go_prints_it)
        .derive("arn", |cx| super::arn(cx, &format!("/clientcertificates/{}", cx.id())))
}
