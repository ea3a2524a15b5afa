//! `aws_s3_bucket_policy`.

use engine::{Definition, call};
use planner::Rules;

use super::setting;
use crate::common::{json, policy};

pub fn define() -> Definition {
    setting::of_bucket(&["NoSuchBucketPolicy"])
        .planned_by(policy::rules(Rules::default(), "policy"))
        .put(|| setting::write("PutBucketPolicy"))
        .read(call("GetBucketPolicy"))
        .with(setting::listed)
        .delete(call("DeleteBucketPolicy").then_wait())
        .with(|bucket| json::document(bucket, "policy"))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
