//! `aws_redshift_usage_limit`.

use engine::{Definition, Unique, call};

use super::patiently;

/// A cluster has one limit of a feature for each period and action.
const KIND: &[&str] = &["cluster_identifier", "feature_type", "period", "breach_action"];

pub fn define() -> Definition {
    let describe = || call("DescribeUsageLimits").at("UsageLimits");
    Definition::new(super::service())
        .identified_by("UsageLimitId")
        .located_by("arn")
        .unique(Unique::refused(KIND, "UsageLimitAlreadyExists", describe().sends(KIND)))
        .holds_no_data()
        .gone_on(&["UsageLimitNotFound", "ClusterNotFound"])
        .create(patiently(call("CreateUsageLimit")))
        .read(describe())
        .update(call("ModifyUsageLimit").sends(&["amount", "breach_action"]))
        .delete(call("DeleteUsageLimit"))
        .derive("arn", |cx| super::arn(cx, "usagelimit"))
}
