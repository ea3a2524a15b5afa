//! `aws_iam_policy_attachment`: every role, user and group that one policy is attached to.

use engine::{Context, Definition, JsonExt, Result, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

use super::holder::{GROUP, Holder, ROLE, USER};

const SETS: &[&str] = &["roles", "users", "groups"];
static HOLDERS: [&Holder; 3] = [&ROLE, &USER, &GROUP];

pub fn define() -> Definition {
    // Without the filter, those whose permissions boundary it is would count too.
    let list = || call("ListEntitiesForPolicy").with("PolicyUsageFilter", "PermissionsPolicy");
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("name", checks::not_zero))
        .keyed_by(&["policy_arn"], ids::joined(&["name"], ""), |_| Ok(Value::Null))
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(&["policy_arn", "roles", "users", "groups"]))
        .gone_on(super::NOT_FOUND)
        .create(list().implies(SETS))
        .after_create(&[], |cx| async move { change(&cx, &Value::Null, &cx.object).await })
        .read(list().keeping(still_attaches))
        .derive_several(SETS, |cx| super::as_planned_if_new(cx, SETS))
        .update_with(SETS, |cx| async move { change(&cx, &cx.prior, &cx.object).await })
        .before_delete(|cx: Context| async move { change(&cx, &cx.object, &Value::Null).await })
        .delete(list())
        .local(&["name"])
        .member("roles", "PolicyRoles.RoleName")
        .member("users", "PolicyUsers.UserName")
        .member("groups", "PolicyGroups.GroupName")
}

/// As with the peer, a refresh finds it gone once every attachment is.
fn still_attaches(cx: &Context, holders: &Json) -> bool {
    let had_any = SETS.iter().any(|set| cx.get(set).is_set());
    let has_any = ["PolicyRoles", "PolicyUsers", "PolicyGroups"].iter().any(|at| !holders.all(at).is_empty());
    has_any || !had_any || !cx.config.is_null()
}

async fn change(cx: &Context, old: &Value, new: &Value) -> Result<()> {
    let arn = cx.text("policy_arn");
    for (attribute, holder) in SETS.iter().zip(HOLDERS) {
        let link = |name| format!("{} {name} has {arn}", holder.member);
        for name in super::missing_from(new.get(attribute), old.get(attribute)) {
            cx.unlink(link(name), holder.detach(cx, name, arn)).await?;
        }
        for name in super::missing_from(old.get(attribute), new.get(attribute)) {
            cx.link(link(name), holder.attach(cx, name, arn)).await?;
        }
    }
    Ok(())
}
