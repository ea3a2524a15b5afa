//! The Simple Notification Service.

mod platform_application;
mod sms_preferences;
mod topic;
mod topic_data_protection_policy;
mod topic_policy;
mod topic_subscription;

use engine::{Call, Definition, Entry, Service, Tagging, call, data, minutes, resource};
use serde_json::Value as Json;
use tfplugin::Value;

pub static TYPES: [Entry; 7] = [
    data(&["aws_sns_topic"], topic::lookup),
    resource(&["aws_sns_platform_application"], platform_application::define),
    resource(&["aws_sns_sms_preferences"], sms_preferences::define),
    resource(&["aws_sns_topic"], topic::define),
    resource(&["aws_sns_topic_data_protection_policy"], topic_data_protection_policy::define),
    resource(&["aws_sns_topic_policy"], topic_policy::define),
    resource(&["aws_sns_topic_subscription"], topic_subscription::define),
];

fn definition() -> Definition {
    let tagging = Tagging::by("id", "ResourceArn", "Tags");
    let unseen = &const {
        [
            ("InvalidParameter: is not a valid role to allow SNS", minutes(2)),
            ("InvalidParameter: PrincipalNotFound", minutes(2)),
        ]
    };
    Definition::new(Service { name: "sns", tagging: Some(tagging), unseen })
        .gone_on(&["NotFound", "ResourceNotFound"])
}

/// Topics and subscriptions change one attribute a call.
fn set_attribute(operation: &'static str, attribute: &'static str, key: &'static str) -> Call {
    call(operation)
        .with("AttributeName", key)
        .member(attribute, "AttributeValue")
        .sends(vec![attribute].leak())
}

fn empty_document_clears(document: &Value) -> Json {
    if document.is_set() { document.to_json() } else { "{}".into() }
}

fn without_empty_document(held: &Json) -> Value {
    if held == "{}" { "".into() } else { held.into() }
}
