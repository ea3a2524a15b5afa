//! `aws_s3tables_namespace`.

use engine::{Definition, Unique, call};
use planner::Rules;

const KEY: &[&str] = &["table_bucket_arn", "namespace"];

pub fn define() -> Definition {
    super::definition()
        .planned_by(Rules::default().check("namespace", super::is_name()))
        .joined_key(KEY, ";")
        .located_by_shared("table_bucket_arn")
        .unique(Unique::refused(KEY, super::EXISTS, call("GetNamespace")))
        .holds_data()
        .create(call("CreateNamespace"))
        .read(call("GetNamespace"))
        .delete(call("DeleteNamespace"))
}
