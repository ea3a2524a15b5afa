//! A broker's users. A change of one waits for the next reboot.

use engine::{Context, JsonExt, Result, call};
use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn add(cx: &Context, input: &mut Json) {
    input["Users"] = cx.get("user").items().iter().map(to_aws).collect();
}

fn to_aws(user: &Value) -> Json {
    json!({
        "ConsoleAccess": user.get("console_access").is_true(),
        "Groups": user.get("groups").items().iter().map(Value::text).collect::<Vec<_>>(),
        "Password": user.get("password").text(),
        "ReplicationUser": user.get("replication_user").is_true(),
        "Username": user.get("username").text(),
    })
}

fn named<'a>(broker: &'a Value, name: &str) -> Option<&'a Value> {
    broker.get("user").items().iter().find(|user| user.get("username").text() == name)
}

pub async fn change(cx: Context) -> Result<()> {
    for user in cx.get("user").items() {
        let mut input = to_aws(user);
        let write = match named(&cx.prior, user.get("username").text()) {
            Some(earlier) if to_aws(earlier) == input => continue,
            Some(_) => call("UpdateUser"),
            None => call("CreateUser").repeat_gives("ConflictException"),
        };
        input["BrokerId"] = cx.id().into();
        cx.send(&write, input).await?;
    }
    let earlier = cx.prior.get("user").items().iter().map(|user| user.get("username").text());
    for name in earlier.filter(|name| named(&cx.object, name).is_none()) {
        let input = json!({"BrokerId": cx.id(), "Username": name});
        cx.send(&call("DeleteUser").tolerate("NotFoundException"), input).await?;
    }
    Ok(())
}

/// As they will be after the next reboot.
pub async fn read(cx: Context) -> Result<Value> {
    if super::is_rabbit(&cx.object) {
        // AWS does not list them.
        return Ok(Value::object([("user", cx.prior.get("user").items().iter().collect())]));
    }
    let staying = cx.found.all("Users").into_iter().filter(|user| user["PendingChange"] != "DELETE");
    let users = try_join_all(staying.map(|user| describe(&cx, user.text("Username")))).await?;
    Ok(Value::object([("user", Value::List(users))]))
}

async fn describe(cx: &Context, name: &str) -> Result<Value> {
    let user = cx.call("DescribeUser", json!({"BrokerId": cx.found["BrokerId"], "Username": name})).await?;
    let next = user.get("Pending").filter(|pending| !pending.is_null()).unwrap_or(&user);
    Ok(Value::from(json!({
        "console_access": next["ConsoleAccess"] == true,
        "groups": next.all("Groups"),
        "password": named(&cx.prior, name).map_or("", |stored| stored.get("password").text()),
        "replication_user": user["ReplicationUser"] == true,
        "username": name,
    })))
}
