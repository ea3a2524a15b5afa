//! The Simple Queue Service.

mod lookup;
mod queue;
mod queue_setting;

use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 6] = [
    data(&["aws_sqs_queue"], lookup::one),
    data(&["aws_sqs_queues"], lookup::plural),
    resource(&["aws_sqs_queue"], queue::define),
    resource(&["aws_sqs_queue_policy"], queue_setting::policy),
    resource(&["aws_sqs_queue_redrive_allow_policy"], queue_setting::redrive_allow_policy),
    resource(&["aws_sqs_queue_redrive_policy"], queue_setting::redrive_policy),
];

fn service() -> Service {
    let list = Some(call("ListQueueTags").at("Tags"));
    let tagging = Tagging { add: call("TagQueue"), remove: call("UntagQueue"), list };
    // SQS says no more than this of a principal that it cannot see yet.
    let unseen = &const { [("InvalidAttributeValue: Invalid value for the parameter Policy", minutes(2))] };
    Service { name: "sqs", tagging: Some(tagging), unseen }
}
