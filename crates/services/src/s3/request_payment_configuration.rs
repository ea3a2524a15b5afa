//! `aws_s3_bucket_request_payment_configuration`.

use engine::{Definition, call};
use serde_json::json;

use super::setting;

const PUT: &str = "PutBucketRequestPayment";

pub fn define() -> Definition {
    setting::of_owners_bucket(&[])
        .planned_by(setting::rules())
        .put(|| setting::write(PUT).under("RequestPaymentConfiguration"))
        .read(call("GetBucketRequestPayment"))
        .delete(call(PUT).with("RequestPaymentConfiguration", json!({"Payer": "BucketOwner"})))
}
