//! `aws_cloudfront_monitoring_subscription`.

use engine::{Definition, Unique, call};

pub fn define() -> Definition {
    super::definition()
        .named_by("distribution_id", "DistributionId")
        .unlocated()
        .unique(Unique::Upsert(&["distribution_id"]))
        .gone_on(&["NoSuchDistribution", "NoSuchMonitoringSubscription"])
        .put(|| call("CreateMonitoringSubscription"))
        .read(call("GetMonitoringSubscription"))
        .delete(call("DeleteMonitoringSubscription"))
}
