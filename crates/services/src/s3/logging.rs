//! `aws_s3_bucket_logging`.

use engine::{Definition, call};
use serde_json::json;

use super::setting;

pub fn define() -> Definition {
    setting::of_owners_bucket(&[])
        .planned_by(setting::rules_for_late_owner())
        .put(|| setting::write("PutBucketLogging").under("BucketLoggingStatus.LoggingEnabled"))
        .read(call("GetBucketLogging").at("LoggingEnabled"))
        .with(setting::listed)
        .delete(call("PutBucketLogging").with("BucketLoggingStatus", json!({})).then_wait())
        .with(|logging| setting::with_empty_block(logging, "target_object_key_format.simple_prefix"))
}
