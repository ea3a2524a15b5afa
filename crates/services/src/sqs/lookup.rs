//! The data sources `aws_sqs_queue` and `aws_sqs_queues`.

use engine::{Definition, call};
use serde_json::json;

pub fn one() -> Definition {
    let arn = call("GetQueueAttributes").with("AttributeNames", json!(["QueueArn"])).reads(&["arn"]);
    Definition::new(super::service())
        .identified_by("QueueUrl")
        .search(call("GetQueueUrl"))
        .side_read(arn)
        .members(&[("arn", "Attributes.QueueArn"), ("name", "QueueName")])
        .derive("url", |cx| cx.id().into())
}

pub fn plural() -> Definition {
    Definition::new(super::service()).search_all(super::queue::list()).collects("queue_urls", "")
}
