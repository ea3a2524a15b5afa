//! `aws_cloudwatch_event_permission`: one statement of a bus's policy.

use engine::{Arn, Bulk, Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::on_bus::{self, BUS};

const KEY: &[&str] = &["statement_id", BUS];

pub fn define() -> Definition {
    let rules = Rules::default()
        .check(BUS, matches(r"^[\w./-]+$", "be an event bus's name"))
        .check("action", matches(r"^events:[A-Za-z]{1,57}$", "be an action of EventBridge"))
        .check("condition.value", checks::not_zero)
        .check("principal", matches(r"^(\d{12}|\*)$", "be an account's id, or *"))
        .check("statement_id", matches(r"^[\w-]{1,64}$", "be up to 64 letters, digits and _ -"));
    super::definition()
        .planned_by(rules)
        .keyed_by(KEY, on_bus::id(&KEY[..1], "/"), on_bus::parse_id(&KEY[..1]))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .one_at_a_time_per(BUS)
        .put(|| call("PutPermission"))
        .read(call("DescribeEventBus").reads(&["id"]).via(KEY, this_statement))
        .in_bulk(Bulk::kept("DescribeEventBus"))
        .delete(call("RemovePermission"))
        .derive_several(&["action", "condition", "principal"], arguments)
}

async fn this_statement(cx: Context, _: Json) -> Result<Json> {
    let bus = cx.call("DescribeEventBus", json!({"Name": cx.text(BUS)})).await?;
    let Some(policy) = bus["Policy"].as_str().filter(|policy| !policy.is_empty()) else {
        return Ok(Json::Null);
    };
    let policy: Json = serde_json::from_str(policy)
        .map_err(|error| Error::Failed(format!("The bus's policy is not JSON: {error}.")))?;
    Ok(policy
        .all("Statement")
        .into_iter()
        .filter(|it| it["Sid"] == cx.text("statement_id"))
        .cloned()
        .collect())
}

fn arguments(cx: &Context) -> Value {
    let principal = cx.found.at("Principal.AWS").as_str().unwrap_or(cx.found.text("Principal"));
    let mut conditions = Vec::new();
    for (test, keys) in cx.found["Condition"].as_object().into_iter().flatten() {
        for (key, value) in keys.as_object().into_iter().flatten() {
            conditions.push(json!({"type": test, "key": key, "value": value.text("")}));
        }
    }
    Value::from(json!({
        "action": cx.found.text("Action"),
        "condition": conditions,
        // AWS turns an account's id into the ARN of its root.
        "principal": Arn::parse(principal).map_or(principal, |arn| arn.account),
    }))
}
