//! The Simple Queue Service.

mod queue;

use engine::{Entry, Service, Tagging, call, minutes, resource};

pub static TYPES: [Entry; 1] = [resource(&["aws_sqs_queue"], queue::define)];

fn service() -> Service {
    let list = Some(call("ListQueueTags").at("Tags"));
    let tagging = Tagging { add: call("TagQueue"), remove: call("UntagQueue"), list };
    // SQS says no more than this of a principal that it cannot see yet.
    let unseen = &const { [("InvalidAttributeValue: Invalid value for the parameter Policy", minutes(2))] };
    Service { name: "sqs", tagging: Some(tagging), unseen }
}
