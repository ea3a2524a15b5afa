//! `aws_iam_role_policy_attachment`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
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
        .listed_by(call("ListRoles").at("Roles").via(&[], every_attachment))
        .listed_as(|_, attachment| attachment.into())
        .delete(call("DetachRolePolicy"))
        .member("role", "RoleName")
}

fn this_policy(cx: &Context, mut attached: Vec<Json>) -> Result<Vec<Json>> {
    attached.retain(|policy| policy["PolicyArn"] == cx.text("policy_arn"));
    Ok(attached)
}

/// Each role gives way to the keys of its attachments.
async fn every_attachment(cx: Context, input: Json) -> Result<Json> {
    let list_attached = call("ListAttachedRolePolicies").tolerate("NoSuchEntity");
    let mut keys = Vec::new();
    for role in cx.call("ListRoles", input).await?.all("Roles") {
        if !super::is_service_linked(role) {
            let name = role.text("RoleName");
            let attached = cx.send(&list_attached, json!({"RoleName": name})).await?;
            let arns = attached.all("AttachedPolicies.PolicyArn");
            keys.extend(arns.into_iter().map(|arn| json!({"role": name, "policy_arn": arn})));
        }
    }
    Ok(json!({"Roles": keys}))
}

fn id(attachment: &Value) -> String {
    format!("{}/{}", attachment.get("role").text(), attachment.get("policy_arn").text())
}

fn parse_id(id: &str) -> Result<Value> {
    let parts = id.split_once('/').filter(|(role, arn)| !role.is_empty() && arn.starts_with("arn:"));
    let (role, arn) = parts.ok_or_else(|| Error::Failed(format!("{id:?} is not ROLE_NAME/POLICY_ARN.")))?;
    Ok(json!({"role": role, "policy_arn": arn}).into())
}
