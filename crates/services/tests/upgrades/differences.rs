//! Where we differ from the peer on purpose.

use tfplugin::Value;

use crate::case::{Case, schema};

pub fn is_meant(case: &Case, attribute: &str, theirs: &Value, ours: &Value) -> bool {
    match (case.type_name.as_str(), attribute) {
        // Without a resource id, the peer erases the only name that finds the instance.
        ("aws_db_instance", "id") => case.stored["resource_id"].as_str().is_none_or(str::is_empty),
        // These were sets, and the peer erases an element that a flatmap keys by its hash.
        ("aws_route53_record", "alias") | ("aws_s3_bucket", "logging") => case.is_flat,
        ("aws_instance", "root_block_device") => case.version == 0,
        // The peer's oldest upgrades leave an empty block, and its later ones none. Both mean the same.
        (
            "aws_kinesis_firehose_delivery_stream"
            | "aws_route53_record"
            | "aws_security_group"
            | "aws_security_group_rule"
            | "aws_subnet",
            "timeouts",
        ) => case.version < schema(&case.type_name).version,
        // The peer leaves some zeros for its next read to clear. Ours keeps the stored spelling of a rule.
        ("aws_s3_bucket_lifecycle_configuration", "rule") => without_zeros(theirs) == without_zeros(ours),
        _ => false,
    }
}

fn without_zeros(value: &Value) -> Value {
    match value {
        _ if value.is_zero() => Value::Null,
        Value::List(items) => items.iter().map(without_zeros).collect(),
        Value::Map(entries) => Value::object(entries.iter().map(|(name, item)| (name, without_zeros(item)))),
        scalar => scalar.clone(),
    }
}
