//! `aws_s3_bucket_cors_configuration`.

use engine::{Definition, call};

use super::setting;

pub fn define() -> Definition {
    setting::of_owners_bucket(&["NoSuchCORSConfiguration"])
        .planned_by(setting::rules_for_late_owner())
        .put(|| setting::write("PutBucketCors").under("CORSConfiguration"))
        .read(call("GetBucketCors"))
        .delete(call("DeleteBucketCors").then_wait())
}
