//! `aws_s3_bucket_accelerate_configuration`.

use engine::{Definition, call};
use serde_json::json;

use super::setting;

const PUT: &str = "PutBucketAccelerateConfiguration";

pub fn define() -> Definition {
    setting::of_owners_bucket(&[])
        .planned_by(setting::rules())
        .put(|| setting::write(PUT).under("AccelerateConfiguration"))
        .read(call("GetBucketAccelerateConfiguration"))
        .delete(call(PUT).with("AccelerateConfiguration", json!({"Status": "Suspended"})))
}
