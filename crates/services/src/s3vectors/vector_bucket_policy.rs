//! `aws_s3vectors_vector_bucket_policy`.

use engine::{Definition, Unique, call};
use planner::{Rules, checks};

use crate::common::policy;

const KEY: &[&str] = &["vector_bucket_arn"];

pub fn define() -> Definition {
    super::definition(KEY[0])
        .planned_by(Rules::default().check("policy", checks::json).same_when("policy", policy::same))
        .joined_key(KEY, ",")
        .unique(Unique::Upsert(KEY))
        .put(|| call("PutVectorBucketPolicy"))
        .read(call("GetVectorBucketPolicy"))
        .delete(call("DeleteVectorBucketPolicy"))
}
