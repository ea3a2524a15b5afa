//! `aws_lambda_permission`: one statement of a function's policy.

use engine::{Arn, Bulk, Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::names;

const KEY: &[&str] = &["statement_id", "function_name", "qualifier"];
/// Where a statement's conditions hold each argument.
const CONDITIONS: [(&str, &str, &str); 6] = [
    ("event_source_token", "StringEquals", "lambda:EventSourceToken"),
    ("function_url_auth_type", "StringEquals", "lambda:FunctionUrlAuthType"),
    ("invoked_via_function_url", "Bool", "lambda:InvokedViaFunctionUrl"),
    ("principal_org_id", "StringEquals", "aws:PrincipalOrgID"),
    ("source_account", "StringEquals", "AWS:SourceAccount"),
    ("source_arn", "ArnLike", "AWS:SourceArn"),
];
const READ: &[&str] = &[
    "action",
    "event_source_token",
    "function_url_auth_type",
    "invoked_via_function_url",
    "principal",
    "principal_org_id",
    "qualifier",
    "source_account",
    "source_arn",
];

pub fn define() -> Definition {
    let get = || call("GetPolicy").implies(&["statement_id"]).via(&[], this_statement);
    super::definition()
        .planned_by(rules())
        .keyed_by(KEY, ids::joined(&["statement_id"], ""), parse_id)
        .located_by_shared("function_name")
        .generated_name("statement_id", "terraform-")
        .unique(Unique::refused(KEY, super::EXISTS, get()))
        .holds_no_data()
        .one_at_a_time_per("function_name")
        .create(super::patient("AddPermission"))
        .read(get())
        .in_bulk(Bulk::kept("GetPolicy"))
        .listed_by(call("GetPolicy").via(&[], statements))
        .listed_as(|cx, it| {
            let (name, qualifier) = (cx.get("function_name").to_json(), cx.get("qualifier").to_json());
            json!({"function_name": name, "qualifier": qualifier, "statement_id": it["Sid"]}).into()
        })
        .delete(super::patient("RemovePermission").then_wait())
        .derive_several(READ, arguments)
}

async fn statements(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("GetPolicy", input).await?;
    let policy: Json = serde_json::from_str(reply.text("Policy"))
        .map_err(|error| Error::Failed(format!("The function's policy is not JSON: {error}.")))?;
    Ok(policy.all("Statement").into_iter().cloned().collect())
}

async fn this_statement(cx: Context, input: Json) -> Result<Json> {
    let all = statements(cx.clone(), input).await?;
    Ok(all.all("").into_iter().filter(|it| it["Sid"] == cx.text("statement_id")).cloned().collect())
}

fn arguments(cx: &Context) -> Value {
    let statement = &*cx.found;
    let named = statement["Principal"].as_object().and_then(|kinds| kinds.values().next());
    let held = named.unwrap_or(&statement["Principal"]).text("");
    // AWS turns an account's id into the ARN of its root.
    let written = cx.prior.get("principal").text();
    let is_respelled = Arn::parse(held).is_some_and(|arn| arn.resource == "root" && arn.account == written);
    let qualifier = Arn::parse(statement.text("Resource")).and_then(|arn| arn.resource.split(':').nth(2));
    let principal = if is_respelled { written } else { held };
    let mut read = Value::from(json!({"action": statement["Action"], "principal": principal}));
    // A qualifier may also be written at the end of the function's name.
    if qualifier.is_none_or(|it| !cx.text("function_name").ends_with(&format!(":{it}"))) {
        read.insert("qualifier", qualifier.unwrap_or_default());
    }
    for (attribute, test, key) in CONDITIONS {
        read.insert(attribute, &statement["Condition"][test][key]);
    }
    read
}

fn parse_id(id: &str) -> Result<Value> {
    let parts = ids::split(&["function_name", "statement_id"], "/")(id)?;
    let mut key = names::split_qualifier(parts.get("function_name").text())?;
    key.insert("statement_id", parts.get("statement_id"));
    Ok(key)
}

fn rules() -> Rules {
    let is_statement_id = || matches(r"^[\w.-]+$", "hold only letters, digits and . _ -");
    Rules::default()
        .check("action", matches(r"^(lambda:[*]|lambda:[A-Za-z]+|[*])$", "be * or start with lambda:"))
        .check("event_source_token", is_statement_id())
        .check("function_name", names::is_function())
        .check("qualifier", names::is_qualifier())
        .check("source_account", checks::account_id)
        .check("statement_id", is_statement_id())
        .check("statement_id_prefix", is_statement_id())
}
