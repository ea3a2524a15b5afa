//! `aws_s3_bucket_metric`.

use engine::{Definition, call};

use super::setting;

const HOLDER: &str = "MetricsConfiguration";

pub fn define() -> Definition {
    setting::named("GetBucketMetricsConfiguration", HOLDER)
        .put(|| setting::put_named("PutBucketMetricsConfiguration", HOLDER))
        .delete(call("DeleteBucketMetricsConfiguration").then_wait())
        .with(setting::with_filter)
}
