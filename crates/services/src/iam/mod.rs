//! Identity and Access Management.

mod inline_policies;
mod policy_document;
mod role;
mod role_policy_attachment;

use engine::{Entry, JsonExt, Service, Tagging, call, data, minutes, resource};
use percent_encoding::percent_decode_str;
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::json;

pub static TYPES: [Entry; 3] = [
    data(&["aws_iam_policy_document"], policy_document::define),
    resource(&["aws_iam_role"], role::define),
    resource(&["aws_iam_role_policy_attachment"], role_policy_attachment::define),
];

/// Each kind of object has tagging operations of its own.
fn service(tagging: Option<(&'static str, &'static str)>) -> Service {
    Service {
        name: "iam",
        tagging: tagging.map(|(add, remove)| Tagging { add: call(add), remove: call(remove), list: None }),
        unseen: &const {
            [
                ("MalformedPolicyDocument: Invalid principal", minutes(2)),
                ("ConcurrentModification", minutes(2)),
            ]
        },
    }
}

/// Such a role is its service's to manage.
fn is_service_linked(role: &Json) -> bool {
    role.text("Path").starts_with("/aws-service-role/")
}

/// IAM returns policies URL-encoded.
fn decode_policy(encoded: &Json) -> Value {
    json::normalise(&Value::from(
        &*percent_decode_str(encoded.as_str().unwrap_or_default()).decode_utf8_lossy(),
    ))
}
