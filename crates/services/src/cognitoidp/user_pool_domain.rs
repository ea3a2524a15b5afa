//! `aws_cognito_user_pool_domain`.

use engine::{Call, Definition, Status, Unique, call, minutes};
use planner::Rules;

const STATUS: Status =
    Status { at: "Status", ready: &["ACTIVE"], failed: &["FAILED"], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    // A prefix of Cognito's domain cannot become a domain of one's own, nor the reverse.
    let rules = Rules::default().replace_if("certificate_arn", |old, new| old.is_set() != new.is_set());
    let delete = call("DeleteUserPoolDomain")
        .sends(&["user_pool_id"])
        .tolerate("InvalidParameterException: No such domain");
    super::definition()
        .planned_by(rules)
        .named_by("domain", "Domain")
        .unlocated()
        .unique(Unique::refused(
            &["domain"],
            "InvalidParameterException: Domain already",
            describe().sends(&["domain"]),
        ))
        .holds_no_data()
        .status(STATUS)
        .allowed(minutes(60))
        .create(call("CreateUserPoolDomain"))
        .read(describe())
        .update(
            call("UpdateUserPoolDomain")
                .sends_whole(&["certificate_arn", "managed_login_version"])
                .along_with(&["user_pool_id"])
                .then_wait(),
        )
        .delete(delete.then_wait())
        .members(&[
            ("certificate_arn", "CustomDomainConfig.CertificateArn"),
            ("cloudfront_distribution_arn", "CloudFrontDistribution"),
        ])
        .derive("cloudfront_distribution_zone_id", |cx| crate::cloudfront::hosted_zone_id(cx).into())
}

/// AWS describes a domain that does not exist as an empty structure.
fn describe() -> Call {
    call("DescribeUserPoolDomain").at("DomainDescription").keeping(|_, domain| !domain["Status"].is_null())
}
