//! The data sources `aws_lambda_function` and `aws_lambda_functions`.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::read;

const OF_VERSION: &[&str] = &["qualified_arn", "qualified_invoke_arn", "source_code_hash", "version"];

pub fn one() -> Definition {
    super::described()
        .as_data_source()
        .search(call("GetFunction").at("Configuration").via(&[], get_latest))
        .derive_several(OF_VERSION, of_version)
}

pub fn plural() -> Definition {
    Definition::new(crate::lambda::service(crate::lambda::on_arn("ListTags")))
        .search_all(call("ListFunctions").at("Functions"))
        .collects("function_arns", "FunctionArn")
        .collects("function_names", "FunctionName")
}

/// With no qualifier, the latest published version is meant, if there is one.
async fn get_latest(cx: Context, mut input: Json) -> Result<Json> {
    if input["Qualifier"].is_null() {
        let all = json!({"FunctionName": input["FunctionName"], "MaxItems": 10_000});
        let listing = cx.call("ListVersionsByFunction", all).await?;
        let latest = listing.all("Versions.Version").into_iter().next_back();
        input["Qualifier"] = latest.filter(|version| *version != "$LATEST").cloned().unwrap_or_default();
    }
    let (is_qualified, name) =
        (!input["Qualifier"].is_null(), json!({"FunctionName": input["FunctionName"]}));
    let mut reply = read::get_function(cx.clone(), input).await?;
    // A version's description leaves the reservation out. Only to match the peer, none then reads as 0.
    if is_qualified {
        let reserved =
            cx.call("GetFunctionConcurrency", name).await?["ReservedConcurrentExecutions"].as_i64();
        reply["Configuration"]["Concurrency"]["ReservedConcurrentExecutions"] = reserved.unwrap_or(0).into();
    }
    Ok(reply)
}

fn of_version(cx: &Context) -> Value {
    let version = cx.found.text("Version");
    let chosen = Some(cx.text("qualifier")).filter(|it| !it.is_empty());
    let qualified = format!("{}:{}", cx.text("arn"), chosen.unwrap_or(version));
    let streamed = if chosen.is_none() && version == "$LATEST" { cx.text("arn") } else { &qualified };
    Value::object([
        ("qualified_invoke_arn", read::invoke_arn(cx, &qualified).into()),
        ("response_streaming_invoke_arn", read::streaming_arn(cx, streamed).into()),
        ("qualified_arn", qualified.into()),
        ("source_code_hash", cx.found.text("CodeSha256").into()),
        ("version", version.into()),
    ])
}
