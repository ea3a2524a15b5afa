//! `aws_kms_key_policy`.

use engine::{Context, Definition, Unique};
use planner::is_set;
use serde_json::{Value as Json, json};

use super::any_key::{self, BYPASS};
use crate::common::json;

pub fn define() -> Definition {
    // A key cannot be without a policy. As with the peer, one that may lock the caller out stays.
    let reset = any_key::put_policy().adjust(&["policy"], default_policy).when(is_set(BYPASS).not());
    Definition::new(super::service())
        .planned_by(any_key::rules())
        .joined_key(&["key_id"], ",")
        .located_by_shared("key_id")
        .unique(Unique::Upsert(&["key_id"]))
        .gone_on(&[super::NOT_FOUND])
        .status(any_key::STATUS)
        .create(any_key::put_policy())
        .read(any_key::describe().reads(&["id"]))
        .side_read(any_key::read_policy())
        .update(any_key::put_policy().sends(&["key_id", "policy"]))
        .delete(reset.tolerate("KMSInvalidStateException: is pending deletion"))
        .local(&[BYPASS])
        .with(|it| json::document(it, "policy"))
}

fn default_policy(cx: &Context, input: &mut Json) {
    let statement = json!({
        "Sid": "Enable IAM User Permissions",
        "Effect": "Allow",
        "Principal": {"AWS": format!("arn:{}:iam::{}:root", cx.partition().id, cx.account())},
        "Action": "kms:*",
        "Resource": "*",
    });
    input["Policy"] =
        json!({"Version": "2012-10-17", "Id": "default", "Statement": [statement]}).to_string().into();
}
