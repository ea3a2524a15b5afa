//! `aws_s3tables_table_bucket_policy` and `aws_s3tables_table_policy`.

use engine::{Definition, Unique, call};
use planner::{Rules, checks};

use crate::common::policy;

pub fn of_bucket() -> Definition {
    attached_to(&["table_bucket_arn"])
        .put(|| call("PutTableBucketPolicy"))
        .read(call("GetTableBucketPolicy"))
        .delete(call("DeleteTableBucketPolicy"))
}

pub fn of_table() -> Definition {
    attached_to(super::TABLE)
        .put(|| call("PutTablePolicy"))
        .read(call("GetTablePolicy"))
        .delete(call("DeleteTablePolicy"))
}

fn attached_to(key: &'static [&'static str]) -> Definition {
    let rules =
        Rules::default().check("resource_policy", checks::json).same_when("resource_policy", policy::same);
    super::definition()
        .planned_by(rules)
        .joined_key(key, ";")
        .located_by_shared("table_bucket_arn")
        .unique(Unique::Upsert(key))
}
