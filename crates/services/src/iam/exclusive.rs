//! `aws_iam_*_policies_exclusive` and `aws_iam_*_policy_attachments_exclusive`, which remove every policy that
//! they do not list. Destroying one removes nothing.

use engine::{Bulk, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use tfplugin::{Diagnostic, Value};

use super::holder::{GROUP, Holder, ROLE, USER};

pub fn role_inline() -> Definition {
    inline(&ROLE, &["role_name"])
}

pub fn user_inline() -> Definition {
    inline(&USER, &["user_name"])
}

pub fn group_inline() -> Definition {
    inline(&GROUP, &["group_name"])
}

pub fn role_attached() -> Definition {
    attached(&ROLE, &["role_name"])
}

pub fn user_attached() -> Definition {
    attached(&USER, &["user_name"])
}

pub fn group_attached() -> Definition {
    attached(&GROUP, &["group_name"])
}

fn inline(holder: &'static Holder, key: &'static [&'static str]) -> Definition {
    define(holder, key, holder.list_inline)
        .planned_by(Rules::default().validate(|config| refuse_nulls(config, "policy_names")))
        .derive("policy_names", |cx| cx.found.all("PolicyNames").into_iter().collect())
        .update_with(&["policy_names"], move |cx| keep_only_inline(cx, holder, key[0]))
}

fn attached(holder: &'static Holder, key: &'static [&'static str]) -> Definition {
    define(holder, key, holder.list_attached)
        .planned_by(Rules::default().validate(|config| refuse_nulls(config, "policy_arns")))
        .derive("policy_arns", |cx| cx.found.all("AttachedPolicies.PolicyArn").into_iter().collect())
        .update_with(&["policy_arns"], move |cx| keep_only_attached(cx, holder, key[0]))
}

/// There is nothing to make, so a create only finds the holder, and the update follows.
fn define(holder: &'static Holder, key: &'static [&'static str], list: &'static str) -> Definition {
    Definition::new(super::service(None))
        .joined_key(key, ",")
        .unlocated()
        .unique(Unique::Upsert(key))
        .gone_on(super::NOT_FOUND)
        .create(holder.patient_call(list))
        .read(call(list))
        .in_bulk(Bulk::kept(list))
        .only_forgotten()
}

/// A listed policy is another resource's to make. If it never shows, a name is wrong, and nothing is removed.
async fn keep_only_inline(cx: Context, holder: &Holder, attribute: &str) -> Result<()> {
    let (name, wanted) = (cx.text(attribute), cx.get("policy_names").items());
    let mut patience = cx.patience_for(minutes(1), "");
    let held = loop {
        let held = holder.inline_names(&cx, name).await?;
        match wanted.iter().map(Value::text).find(|policy| !held.iter().any(|held| held == policy)) {
            Some(missing) => {
                patience.awaiting(format!("the inline policy {missing} to exist")).pause().await?
            }
            None => break held,
        }
    };
    for policy in held.iter().filter(|policy| !wanted.contains(&policy.as_str().into())) {
        holder.delete_inline(&cx, name, policy).await?;
    }
    Ok(())
}

/// Detaching comes first, since a holder has room for only so many.
async fn keep_only_attached(cx: Context, holder: &Holder, attribute: &str) -> Result<()> {
    let (name, wanted) = (cx.text(attribute), cx.get("policy_arns").items());
    let held = holder.attached(&cx, name).await?;
    for arn in held.iter().filter(|arn| !wanted.contains(&arn.as_str().into())) {
        holder.detach(&cx, name, arn).await?;
    }
    // The listing may still show one that another resource has just detached.
    for arn in wanted.iter().map(Value::text) {
        if !held.iter().any(|held| held == arn) || cx.added("policy_arns").contains(&&arn.into()) {
            holder.attach(&cx, name, arn).await?;
        }
    }
    Ok(())
}

fn refuse_nulls(config: &Value, attribute: &str) -> Result<(), Diagnostic> {
    if config.get(attribute).items().iter().any(Value::is_null) {
        return Err(
            Diagnostic::error("Invalid value", format!("{attribute} must hold no null.")).at(attribute)
        );
    }
    Ok(())
}
