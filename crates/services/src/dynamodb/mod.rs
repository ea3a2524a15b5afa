//! DynamoDB.

mod resource_policy;
mod table;

use engine::{Call, Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 4] = [
    data(&["aws_dynamodb_table"], table::lookup),
    data(&["aws_dynamodb_tables"], table::plural),
    resource(&["aws_dynamodb_resource_policy"], resource_policy::define),
    resource(&["aws_dynamodb_table"], table::define),
];

fn on_arn(operation: &'static str) -> Call {
    call(operation).sends(&["arn"]).member("arn", "ResourceArn")
}

fn list_tags() -> Call {
    // DynamoDB Local has no tags.
    on_arn("ListTagsOfResource").at("Tags").tolerate("UnknownOperationException")
}

fn service() -> Service {
    let write = |operation| in_turn(on_arn(operation)).retry_on("LimitExceededException", minutes(2));
    let tagging =
        Tagging { add: write("TagResource"), remove: write("UntagResource"), list: Some(list_tags()) };
    Service { name: "dynamodb", tagging: Some(tagging), unseen: &[] }
}

/// An account may change only so many tables and indexes at once.
fn within_limits(call: Call) -> Call {
    call.blocked_by("LimitExceededException: simultaneously")
}

/// A table takes one change at a time.
fn in_turn(call: Call) -> Call {
    within_limits(call).blocked_by("ResourceInUseException")
}
