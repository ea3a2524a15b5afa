//! `aws_api_gateway_domain_name`, its data source, and the access of VPC endpoints to a private one.

use engine::{Definition, JsonExt, Result, Status, Unique, call, ids};
use planner::Rules;
use tfplugin::Value;

use super::patch::{self, Field, replace, replace_if_set};
use super::rest_api_policy;
use crate::common::policy;

const KEY: &[&str] = &["domain_name", "domain_name_id"];
const STATUS: Status = Status {
    at: "domainNameStatus",
    ready: &["AVAILABLE", "PENDING_CERTIFICATE_REIMPORT", "PENDING_OWNERSHIP_VERIFICATION", ""],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "domainNameStatusMessage",
};
const FIELDS: &[Field] = &[
    ("certificate_arn", "/certificateArn", replace),
    ("certificate_name", "/certificateName", replace),
    ("endpoint_access_mode", "/endpointAccessMode", replace),
    ("endpoint_configuration.ip_address_type", "/endpointConfiguration/ipAddressType", replace_if_set),
    ("endpoint_configuration.types", "/endpointConfiguration/types/0", replace_if_set),
    // An empty address turns mutual TLS off.
    ("mutual_tls_authentication.truststore_uri", "/mutualTlsAuthentication/truststoreUri", replace),
    ("mutual_tls_authentication.truststore_version", "/mutualTlsAuthentication/truststoreVersion", replace),
    ("ownership_verification_certificate_arn", "/ownershipVerificationCertificateArn", replace),
    ("policy", "/policy", replace),
    ("regional_certificate_arn", "/regionalCertificateArn", replace),
    ("regional_certificate_name", "/regionalCertificateName", replace),
    ("routing_mode", "/routingMode", replace),
    ("security_policy", "/securityPolicy", replace),
];

pub fn define() -> Definition {
    // Private domains may share a name, and only an id finds one.
    let public_namesake = call("GetDomainName");
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy").rule(super::check_private_endpoint))
        .keyed_by(KEY, ids::joined_if_set(KEY, "/"), parse)
        .located_by("arn")
        .unique(Unique::refused(&["domain_name"], "BadRequestException: already exists", public_namesake))
        // A new one has another target, to which no DNS record points.
        .holds_data()
        .status(STATUS)
        .create(call("CreateDomainName"))
        .read(call("GetDomainName"))
        .update(patch::update("UpdateDomainName", FIELDS).then_wait())
        .delete(call("DeleteDomainName"))
        .unreadable(&["certificate_body", "certificate_chain", "certificate_private_key"])
        .members(&[
            ("arn", "domainNameArn"),
            ("cloudfront_domain_name", "distributionDomainName"),
            ("regional_zone_id", "regionalHostedZoneId"),
        ])
        .derive("cloudfront_zone_id", |cx| crate::cloudfront::hosted_zone_id(cx).into())
        .derive("policy", rest_api_policy::read)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

fn parse(id: &str) -> Result<Value> {
    ids::split(if id.contains('/') { KEY } else { &["domain_name"] }, "/")(id)
}

pub fn access_association() -> Definition {
    const ARN: &str = "domainNameAccessAssociationArn";
    const ENDS: &[&str] = &["domain_name_arn", "access_association_source"];
    let own = || super::items("GetDomainNameAccessAssociations").with("resourceOwner", "SELF");
    super::definition()
        .planned_by(Rules::default().replaced_by(&["access_association_source_type"]))
        .identified_by(ARN)
        .located_by("arn")
        .unique(Unique::refused(ENDS, super::TAKEN, own()))
        .holds_no_data()
        .create(call("CreateDomainNameAccessAssociation"))
        .read(own().implies(&["id"]).keeping(|cx, association| association.text(ARN) == cx.id()))
        .delete(call("DeleteDomainNameAccessAssociation"))
        .member("arn", ARN)
}
