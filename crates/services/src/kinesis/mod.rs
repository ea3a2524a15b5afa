//! Kinesis Data Streams.

mod stream;
mod stream_consumer;

use engine::{Definition, Entry, Service, Tagging, data, minutes, resource};

pub static TYPES: [Entry; 4] = [
    resource(&["aws_kinesis_stream"], stream::define),
    data(&["aws_kinesis_stream"], stream::lookup),
    resource(&["aws_kinesis_stream_consumer"], stream_consumer::define),
    data(&["aws_kinesis_stream_consumer"], stream_consumer::lookup),
];

const EXISTS: &str = "ResourceInUseException";

fn definition(tagging: Tagging) -> Definition {
    // Only a few streams may be changing at a time.
    let unseen = &const { [("LimitExceededException: simultaneously", minutes(5))] };
    Definition::new(Service { name: "kinesis", tagging: Some(tagging), unseen })
        .located_by("arn")
        .gone_on(&["ResourceNotFoundException"])
}
