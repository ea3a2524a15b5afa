//! S3 Tables.

mod maintenance;
mod namespace;
mod policies;
mod table;
mod table_bucket;

use engine::{Definition, Entry, Service, Tagging, resource};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub static TYPES: [Entry; 5] = [
    resource(&["aws_s3tables_namespace"], namespace::define),
    resource(&["aws_s3tables_table"], table::define),
    resource(&["aws_s3tables_table_bucket"], table_bucket::define),
    resource(&["aws_s3tables_table_bucket_policy"], policies::of_bucket),
    resource(&["aws_s3tables_table_policy"], policies::of_table),
];

const EXISTS: &str = "ConflictException";
const GONE: &str = "NotFoundException";
const TABLE: &[&str] = &["table_bucket_arn", "namespace", "name"];

fn definition() -> Definition {
    let tagging = Some(Tagging::by("arn", "resourceArn", "tags"));
    Definition::new(Service { name: "s3tables", tagging, unseen: &[] }).gone_on(&[GONE])
}

fn is_name() -> impl Fn(&Value) -> Outcome {
    matches(
        r"^[0-9a-z]([0-9a-z_]*[0-9a-z])?$",
        "hold only lower-case letters and digits, and underscores between",
    )
}
