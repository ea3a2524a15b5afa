//! `aws_cloudwatch_log_delivery`.

use engine::{Context, Definition, Unique, call, minutes};
use tfplugin::Value;

const S3: &str = "s3_delivery_configuration";
const ENDS: &[&str] = &["delivery_source_name", "delivery_destination_arn"];
/// AWS puts this before the path that a new delivery of CloudFront's logs is given.
const ADDED_PREFIX: &str = "AWSLogs/{account-id}/CloudFront/";
/// Deliveries that share a source or a destination must be changed in turn.
const BUSY: &str = "ConflictException: currently being updated";

pub fn define() -> Definition {
    let write = |operation| call(operation).retry_on(BUSY, minutes(2));
    let lookup = call("DescribeDeliveries").at("deliveries");
    super::definition()
        .identified_by("id")
        .located_by("arn")
        .unique(Unique::refused(ENDS, "ConflictException: already exists", lookup))
        .holds_no_data()
        .one_at_a_time_per("delivery_source_name")
        .create(write("CreateDelivery").at("delivery"))
        .read(call("GetDelivery").at("delivery"))
        .update(write("UpdateDeliveryConfiguration").sends_whole(&["field_delimiter", "record_fields", S3]))
        .delete(write("DeleteDelivery"))
        .derive(S3, as_written)
}

/// Terraform holds a create to its plan, so what AWS added to the path is taken off again.
fn as_written(cx: &Context) -> Value {
    let (written, mut held) = (cx.prior.get(S3).first(), cx.get(S3).first().clone());
    if held.is_null() {
        return cx.get(S3).clone();
    }
    if held.get("suffix_path").text().strip_prefix(ADDED_PREFIX) == Some(written.get("suffix_path").text()) {
        held.insert("suffix_path", written.get("suffix_path"));
    }
    for name in ["enable_hive_compatible_path", "suffix_path"] {
        if !written.is_null() && written.get(name).is_null() && held.get(name).is_zero() {
            held.insert(name, Value::Null);
        }
    }
    Value::List(vec![held])
}
