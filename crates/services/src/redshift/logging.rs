//! `aws_redshift_logging`.

use engine::{Context, Definition, Unique, call, minutes};
use tfplugin::Value;

use super::patiently;

pub fn define() -> Definition {
    // A new bucket, and its policy, take a while to show.
    let enable = || {
        patiently(call("EnableLogging"))
            .retry_on("BucketNotFoundFault", minutes(2))
            .retry_on("InsufficientS3BucketPolicyFault", minutes(2))
    };
    Definition::new(super::service())
        .named_by("cluster_identifier", "ClusterIdentifier")
        .unlocated()
        .unique(Unique::Upsert(&["cluster_identifier"]))
        .gone_on(&["ClusterNotFound"])
        .put(enable)
        .read(call("DescribeLoggingStatus").keeping(|_, status| status["LoggingEnabled"] == true))
        .delete(patiently(call("DisableLogging")))
        .derive("log_destination_type", destination)
}

/// S3 is the default, which AWS may report or leave out.
fn destination(cx: &Context) -> Value {
    let (stored, held) = (cx.prior.get("log_destination_type"), cx.get("log_destination_type"));
    let is_s3 = |kind: &Value| ["", "s3"].contains(&kind.text());
    let is_imported = !cx.prior.get("bucket_name").is_set();
    if is_s3(stored) && is_s3(held) && !is_imported { stored } else { held }.clone()
}
