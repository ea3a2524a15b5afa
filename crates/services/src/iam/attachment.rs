//! `aws_iam_role_policy_attachment`, its twins for users and groups, and `aws_iam_role_policy_attachments`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use planner::Rules;
use serde_json::{Value as Json, json};

use super::holder::{GROUP, Holder, ROLE, USER};

pub fn of_role() -> Definition {
    define(&ROLE, &["role", "policy_arn"], "/")
}

pub fn of_user() -> Definition {
    define(&USER, &["user", "policy_arn"], "/")
}

pub fn of_group() -> Definition {
    define(&GROUP, &["group", "policy_arn"], "-")
}

pub fn plural() -> Definition {
    Definition::new(super::service(None)).search(call(ROLE.list_attached))
}

fn define(holder: &'static Holder, key: &'static [&'static str], id_separator: &'static str) -> Definition {
    let (list_holders, holders) = holder.listing;
    let listing = call(list_holders).at(holders).via(&[], move |cx, _| every_attachment(cx, holder, key[0]));
    let parse_id = move |id: &str| match ids::split(key, "/")(id)? {
        parts if parts.get("policy_arn").text().starts_with("arn:") => Ok(parts),
        _ => Err(Error::Failed(format!("{id:?} does not end with a policy's ARN."))),
    };
    Definition::new(super::service(None))
        .planned_by(Rules::default().replaced_by(key))
        .keyed_by(key, ids::joined(key, id_separator), parse_id)
        .unlocated()
        .unique(Unique::Upsert(key))
        .gone_on(super::NOT_FOUND)
        .create(holder.patient_call(holder.attach))
        .read(call(holder.list_attached).at("AttachedPolicies"))
        .in_bulk(Bulk::kept(holder.list_attached))
        .picked_by(&["policy_arn"])
        .listed_by(listing)
        .listed_as(|_, attachment| attachment.into())
        .delete(call(holder.detach).tolerate("NoSuchEntity"))
        .member(key[0], holder.member)
}

/// Each holder gives way to the keys of its attachments.
async fn every_attachment(cx: Context, holder: &Holder, attribute: &str) -> Result<Json> {
    let (list_holders, holders) = holder.listing;
    let list_attached = call(holder.list_attached).tolerate("NoSuchEntity");
    let mut keys = Vec::new();
    for each in cx.call(list_holders, json!({})).await?.all(holders) {
        if !super::is_service_linked(each) {
            let name = each.text(holder.member);
            let attached = cx.send(&list_attached, json!({holder.member: name})).await?;
            let arns = attached.all("AttachedPolicies.PolicyArn");
            keys.extend(arns.into_iter().map(|arn| json!({attribute: name, "policy_arn": arn})));
        }
    }
    Ok(json!({holders: keys}))
}
