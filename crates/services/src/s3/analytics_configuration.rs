//! `aws_s3_bucket_analytics_configuration`.

use engine::{Definition, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use super::setting;
use planner::checks;

const PUT: &str = "PutBucketAnalyticsConfiguration";
const HOLDER: &str = "AnalyticsConfiguration";
const BUCKET: &str = "storage_class_analysis.data_export.destination.s3_bucket_destination";

pub fn define() -> Definition {
    // The analysis is required, even where it exports nothing.
    let put = || {
        setting::put_named(PUT, HOLDER).adjust(&[], |cx, input| {
            if cx.get("storage_class_analysis").is_zero() {
                input[HOLDER]["StorageClassAnalysis"] = json!({});
            }
        })
    };
    setting::named("GetBucketAnalyticsConfiguration", HOLDER)
        .planned_by(Rules::default().check(&format!("{BUCKET}.bucket_account_id"), checks::account_id))
        .put(put)
        .delete(call("DeleteBucketAnalyticsConfiguration").then_wait())
        .with(setting::with_filter)
        .members_in(BUCKET, &[("bucket_arn", "Bucket")])
        .derive("storage_class_analysis", |cx| match cx.get(BUCKET).is_set() {
            true => cx.get("storage_class_analysis").clone(),
            false => Value::List(Vec::new()),
        })
}
