//! `aws_iam_role_policy_attachment`.

use engine::{Bulk, Context, Definition, Error, Result, Unique, call, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const KEY: &[&str] = &["role", "policy_arn"];

pub fn define() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().replaced_by(KEY))
        .keyed_by(KEY, id, parse_id)
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&["NoSuchEntity"])
        .create(call("AttachRolePolicy").retry_on("NoSuchEntity: role with name", minutes(2)))
        .read(call("ListAttachedRolePolicies").at("AttachedPolicies"))
        .in_bulk(Bulk::kept("ListAttachedRolePolicies"))
        .narrow(this_policy)
        .delete(call("DetachRolePolicy"))
        .member("role", "RoleName")
}

fn this_policy(cx: &Context, mut attached: Vec<Json>) -> Result<Vec<Json>> {
    attached.retain(|policy| policy["PolicyArn"] == cx.text("policy_arn"));
    Ok(attached)
}

fn id(attachment: &Value) -> String {
    format!("{}/{}", attachment.get("role").text(), attachment.get("policy_arn").text())
}

fn parse_id(id: &str) -> Result<Value> {
    let parts = id.split_once('/').filter(|(role, arn)| !role.is_empty() && arn.starts_with("arn:"));
    let (role, arn) = parts.ok_or_else(|| Error::Failed(format!("{id:?} is not ROLE_NAME/POLICY_ARN.")))?;
    Ok(json!({"role": role, "policy_arn": arn}).into())
}
