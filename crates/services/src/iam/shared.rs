//! What several of IAM's types have in common.

use engine::{Call, Context, Definition, JsonExt, Result, Service, Tagging, call, minutes};
use percent_encoding::percent_decode_str;
use planner::{Rules, checks, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::holder::Holder;
use crate::common::json;

pub const NOT_FOUND: &[&str] = &["NoSuchEntity"];

/// Each kind of object has tagging operations of its own.
pub fn service(tagging: Option<(&'static str, &'static str)>) -> Service {
    Service {
        name: "iam",
        tagging: tagging.map(|(add, remove)| Tagging { add: call(add), remove: call(remove), list: None }),
        unseen: &const {
            [
                ("MalformedPolicyDocument: Invalid principal", minutes(2)),
                ("ConcurrentModification", minutes(2)),
                ("EntityTemporarilyUnmodifiable", minutes(2)),
            ]
        },
    }
}

/// Such a role is its service's to manage.
pub fn is_service_linked(role: &Json) -> bool {
    role.text("Path").starts_with("/aws-service-role/")
}

/// IAM returns policies URL-encoded.
pub fn unescape(encoded: &Json) -> Value {
    Value::from(&*percent_decode_str(encoded.text("")).decode_utf8_lossy())
}

pub fn decode_policy(encoded: &Json) -> Value {
    json::normalise(&unescape(encoded))
}

pub fn name(name: &Value) -> checks::Outcome {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_+=,.@-".contains(&byte);
    checks::must(name.text().bytes().all(is_allowed), "hold only letters, digits and _+=,.@-")
}

pub fn filled_name(value: &Value) -> checks::Outcome {
    checks::not_zero(value).and_then(|()| name(value))
}

pub fn check_names(rules: Rules, paths: &[&str]) -> Rules {
    paths.iter().fold(rules, |rules, path| rules.check(path, name))
}

/// Gives an object a new name or path. After a lost reply, the old name is already gone.
pub fn rename(operation: &'static str, new_name: &'static str) -> Call {
    let call = call(operation).sends(&["name", "path"]).repeat_gives("NoSuchEntity");
    call.member("name", new_name).member("path", "NewPath")
}

pub fn with_boundary(definition: Definition, put: &'static str, delete: &'static str) -> Definition {
    let change = |operation| call(operation).sends(&["permissions_boundary"]);
    definition
        .member("permissions_boundary", "PermissionsBoundary.PermissionsBoundaryArn")
        .update(change(put).when(is_set("permissions_boundary")))
        .update(change(delete).implies(&["permissions_boundary"]).when(is_set("permissions_boundary").not()))
}

/// The data source that lists roles or users.
pub fn names_and_arns(holder: &Holder) -> Definition {
    let (operation, at) = holder.listing;
    Definition::new(service(None))
        .planned_by(Rules::default().check("name_regex", checks::regex))
        .search_all(call(operation).at(at).implies(&["name_regex"]))
        .collects("arns", "Arn")
        .collects("names", holder.member)
}

/// Takes away something that may be gone already.
pub async fn remove(cx: &Context, operation: &'static str, input: Json) -> Result<()> {
    cx.send(&call(operation).tolerate("NoSuchEntity"), input).await.map(drop)
}

/// Describes the account's `resource`, adding its ARN to the reply. Without the account's id, it finds nothing.
pub async fn get_by_arn(cx: &Context, operation: &'static str, member: &str, resource: &str) -> Result<Json> {
    if cx.account().is_empty() {
        return Ok(Json::Null);
    }
    let arn = format!("arn:{}:iam::{}:{resource}", cx.partition().id, cx.account());
    let mut reply = cx.call(operation, json!({member: arn})).await?;
    reply[member] = arn.into();
    Ok(reply)
}

/// The texts in `set` that `other` lacks.
pub fn missing_from<'a>(other: &Value, set: &'a Value) -> Vec<&'a str> {
    set.items().iter().filter(|item| !other.items().contains(item)).map(Value::text).collect()
}

/// For a resource that reads every link of its parent. A create removes none, and only the next plan shows others.
pub fn as_planned_if_new(cx: &Context, attributes: &[&str]) -> Value {
    let kept = attributes.iter().filter(|_| cx.creating);
    Value::object(kept.map(|attribute| (*attribute, cx.prior.get(attribute).clone())))
}
