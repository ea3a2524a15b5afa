//! `aws_apigatewayv2_domain_name`.

use engine::{Context, Definition, Status, Unique, call};
use serde_json::{Value as Json, json};

const CONFIGURATION: &str = "domain_name_configuration";
const MUTUAL_TLS: &str = "mutual_tls_authentication";
const STATUS: Status = Status {
    at: "DomainNameConfigurations.DomainNameStatus",
    ready: &["AVAILABLE"],
    failed: &["PENDING_CERTIFICATE_REIMPORT", "PENDING_OWNERSHIP_VERIFICATION"],
    gone: &[],
    reason_at: "DomainNameConfigurations.DomainNameStatusMessage",
};

pub fn define() -> Definition {
    let lookup = call("GetDomainName").sends(&["domain_name"]);
    let update = call("UpdateDomainName")
        .sends(&[CONFIGURATION, MUTUAL_TLS, "routing_mode"])
        .adjust(&[MUTUAL_TLS], change_truststore);
    super::definition()
        .named_by("domain_name", "DomainName")
        .located_by("arn")
        .unique(Unique::refused(&["domain_name"], "BadRequestException: already exists", lookup))
        // A new one has another target, to which no DNS record points.
        .holds_data()
        .status(STATUS)
        .create(call("CreateDomainName"))
        .read(call("GetDomainName"))
        .update(update.then_wait())
        .delete(call("DeleteDomainName"))
        .members_in(CONFIGURATION, &[("target_domain_name", "ApiGatewayDomainName")])
        .derive("arn", |cx| super::arn(cx, &format!("/domainnames/{}", cx.id())))
}

/// AWS refuses a truststore that has not changed. An empty address turns mutual TLS off.
fn change_truststore(cx: &Context, input: &mut Json) {
    if !cx.changed(MUTUAL_TLS) {
        return;
    }
    if !cx.get(MUTUAL_TLS).is_set() {
        input["MutualTlsAuthentication"] = json!({"TruststoreUri": ""});
        return;
    }
    for (attribute, member) in
        [("truststore_uri", "TruststoreUri"), ("truststore_version", "TruststoreVersion")]
    {
        let path = format!("{MUTUAL_TLS}.{attribute}");
        if cx.changed(&path) {
            input["MutualTlsAuthentication"][member] = cx.text(&path).into();
        }
    }
}
