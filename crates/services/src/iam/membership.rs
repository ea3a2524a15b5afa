//! `aws_iam_group_membership`, which is all of a group's users, and `aws_iam_user_group_membership`, which is some
//! of a user's groups.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call, ids, minutes, unique_id};
use serde_json::json;
use tfplugin::Value;

use super::holder::{GROUP, USER};

pub fn of_group() -> Definition {
    define("GetGroup", &["users"])
        .keyed_by(&["group"], ids::joined(&["name"], ""), |_| Ok(Value::Null))
        .not_importable()
        .unique(Unique::Upsert(&["group", "users"]))
        .create(GROUP.patient_call("GetGroup").implies(&["users"]))
        .read(call("GetGroup").reads(&["users"]))
        .derive_several(&["users"], |cx| super::as_planned_if_new(cx, &["users"]))
        .local(&["name"])
        .member("group", "GroupName")
        .member("users", "Users.UserName")
}

pub fn of_user() -> Definition {
    let id = |object: &Value| match object.get("id").text() {
        "" => unique_id("terraform-"),
        id => id.to_owned(),
    };
    define("ListGroupsForUser", &["groups"])
        .keyed_by(&["user"], id, parse_id)
        .unique(Unique::Upsert(&["user", "groups"]))
        .create(USER.patient_call("ListGroupsForUser").implies(&["groups"]))
        .read(call("ListGroupsForUser").reads(&["user"]))
        .derive("groups", groups_still_joined)
        .member("user", "UserName")
}

/// The create and delete calls only find the group or the user. The hooks do the rest.
fn define(find: &'static str, members: &'static [&'static str]) -> Definition {
    Definition::new(super::service(None))
        .unlocated()
        .gone_on(super::NOT_FOUND)
        .in_bulk(Bulk::kept(find))
        .after_create(&[], |cx: Context| async move { change(&cx, &Value::Null, &cx.object).await })
        .update_with(members, |cx: Context| async move { change(&cx, &cx.prior, &cx.object).await })
        .before_delete(|cx: Context| async move { change(&cx, &cx.object, &Value::Null).await })
        .delete(call(find))
}

fn parse_id(id: &str) -> Result<Value> {
    match id.split('/').collect::<Vec<_>>()[..] {
        [user, ref groups @ ..] if !groups.is_empty() => Ok(json!({"user": user, "groups": groups}).into()),
        _ => Err(Error::Failed(format!("{id:?} is not USER/GROUP, with any more groups after slashes."))),
    }
}

fn groups_still_joined(cx: &Context) -> Value {
    let held = cx.found.all("Groups.GroupName");
    let is_joined = |group: &&Value| cx.creating || held.iter().any(|held| *held == group.text());
    cx.prior.get("groups").items().iter().filter(is_joined).collect()
}

/// Each user and group that either type pairs.
fn pairs(object: &Value) -> Vec<(&str, &str)> {
    let users = object.get("users").items().iter().map(|user| (user.text(), object.get("group").text()));
    let groups = object.get("groups").items().iter().map(|group| (object.get("user").text(), group.text()));
    users.chain(groups).collect()
}

async fn change(cx: &Context, old: &Value, new: &Value) -> Result<()> {
    let (old, new) = (pairs(old), pairs(new));
    let link = |(user, group): &(&str, &str)| format!("{user} is in {group}");
    let input = |(user, group): &(&str, &str)| json!({"UserName": user, "GroupName": group});
    for pair in old.iter().filter(|pair| !new.contains(pair)) {
        cx.unlink(link(pair), super::remove(cx, "RemoveUserFromGroup", input(pair))).await?;
    }
    let add = USER.patient_call("AddUserToGroup").retry_on(GROUP.unseen, minutes(2));
    for pair in new.iter().filter(|pair| !old.contains(pair)) {
        cx.link(link(pair), async { cx.send(&add, input(pair)).await.map(drop) }).await?;
    }
    Ok(())
}
