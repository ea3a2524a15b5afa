//! `aws_s3_bucket_inventory`.

use engine::{Definition, call};
use planner::Rules;
use serde_json::json;

use super::setting;
use planner::checks;

const HOLDER: &str = "InventoryConfiguration";

pub fn define() -> Definition {
    setting::named("GetBucketInventoryConfiguration", HOLDER)
        .planned_by(Rules::default().check("destination.bucket.account_id", checks::account_id))
        .put(|| setting::put_named("PutBucketInventoryConfiguration", HOLDER))
        .delete(call("DeleteBucketInventoryConfiguration").then_wait())
        .members(&[
            ("destination.bucket", "S3BucketDestination"),
            ("destination.bucket.bucket_arn", "Bucket"),
            ("enabled", "IsEnabled"),
        ])
        .convert(
            "filter",
            |it| json!({"Prefix": it.at("prefix").text()}),
            |it| json!([{"prefix": it["Prefix"]}]).into(),
        )
        .with(|inventory| setting::with_empty_block(inventory, "destination.bucket.encryption.sse_s3"))
}
