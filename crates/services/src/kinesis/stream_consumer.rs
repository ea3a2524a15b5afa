//! `aws_kinesis_stream_consumer`, and its data source.

use engine::{Definition, Status, Tagging, Unique, call};

const NAME: &[&str] = &["name", "stream_arn"];

pub fn define() -> Definition {
    let describe = || call("DescribeStreamConsumer").at("ConsumerDescription");
    super::definition(Tagging::by("id", "ResourceARN", "Tags"))
        .identified_by("ConsumerARN")
        .unique(Unique::refused(NAME, super::EXISTS, describe().sends(NAME)))
        .holds_no_data()
        .status(Status { at: "ConsumerStatus", ready: &["ACTIVE"], ..Status::default() })
        .create(call("RegisterStreamConsumer").at("Consumer"))
        .read(describe())
        .delete(call("DeregisterStreamConsumer").then_wait())
        .members(&[
            ("arn", "ConsumerARN"),
            ("name", "ConsumerName"),
            ("creation_timestamp", "ConsumerCreationTimestamp"),
        ])
}

pub fn lookup() -> Definition {
    let search = call("ListStreamConsumers").at("Consumers").implies(&["arn", "name"]);
    define().as_data_source().search(search).picked_by(&["arn", "name"]).member("status", "ConsumerStatus")
}
