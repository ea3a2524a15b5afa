//! `aws_lambda_function_url`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call, ids};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::names;

const KEY: &[&str] = &["function_name", "qualifier"];

pub fn define() -> Definition {
    let get = || call("GetFunctionUrlConfig");
    let update = super::patient("UpdateFunctionUrlConfig").sends_changed(&[
        "authorization_type",
        "cors",
        "invoke_mode",
    ]);
    super::definition()
        .planned_by(Rules::default().same_when("function_name", names::same_function))
        .keyed_by(KEY, ids::joined_if_set(KEY, "/"), parse_id)
        .located_by("function_arn")
        .unique(Unique::refused(KEY, "ResourceConflictException: exists", get()))
        // A new one has another address.
        .holds_data()
        .create(super::patient("CreateFunctionUrlConfig"))
        .after_create(&[], admit_everyone_if_open)
        .read(get())
        .update(update.adjust(&[], replace_cors))
        .delete(super::patient("DeleteFunctionUrlConfig"))
        .member("authorization_type", "AuthType")
        .derive("qualifier", |cx| cx.text("qualifier").into())
        .derive("url_id", url_id)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

fn parse_id(id: &str) -> Result<Value> {
    ids::split(if id.contains('/') { KEY } else { &KEY[..1] }, "/")(id)
}

fn url_id(cx: &Context) -> Value {
    cx.found.text("FunctionUrl").trim_start_matches("https://").split('.').next().into()
}

/// The structure is replaced whole, and an empty one removes it.
fn replace_cors(cx: &Context, input: &mut Json) {
    if cx.changed("cors") && !cx.get("cors").is_set() {
        input["Cors"] = json!({});
    }
}

/// As with the peer, a new URL that asks for no sign-in gets the two statements without which nobody could call it.
async fn admit_everyone_if_open(cx: Context) -> Result<()> {
    if cx.text("authorization_type") != "NONE" {
        return Ok(());
    }
    let statements = [
        ("FunctionURLAllowPublicAccess", "lambda:InvokeFunctionUrl", "FunctionUrlAuthType", json!("NONE")),
        ("FunctionURLAllowInvokeAction", "lambda:InvokeFunction", "InvokedViaFunctionUrl", json!(true)),
    ];
    for (id, action, condition, value) in statements {
        let add = super::patient("AddPermission").tolerate(super::EXISTS);
        cx.run(
            &add.with("StatementId", id).with("Action", action).with("Principal", "*").with(condition, value),
        )
        .await?;
    }
    Ok(())
}
