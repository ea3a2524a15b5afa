//! Data Firehose.

mod delivery_stream;
mod destinations;
mod plan;

use std::time::Duration;

use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 2] = [
    resource(&["aws_kinesis_firehose_delivery_stream"], delivery_stream::define),
    data(&["aws_kinesis_firehose_delivery_stream"], delivery_stream::lookup),
];

const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidArgumentException: Access was denied", minutes(2)),
    ("InvalidArgumentException: is not authorized to", minutes(2)),
    (
        "InvalidArgumentException: make sure the role specified in VpcConfiguration has permissions",
        minutes(2),
    ),
    ("InvalidArgumentException: Verify that the IAM role has access", minutes(2)),
    ("InvalidArgumentException: unable to assume role", minutes(2)),
];

fn service() -> Service {
    let list = Some(call("ListTagsForDeliveryStream").with("Limit", 50).at("Tags"));
    let tagging = Tagging { add: call("TagDeliveryStream"), remove: call("UntagDeliveryStream"), list };
    Service { name: "firehose", tagging: Some(tagging), unseen: UNSEEN }
}
