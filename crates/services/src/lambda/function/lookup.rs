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
    read::get_function(cx, input).await
}

fn of_version(cx: &Context) -> Value {
    let version = cx.found.text("Version");
    let arn = format!(
        "{}:{}",
        cx.text("arn"),
        Some(cx.text("qualifier")).filter(|it| !it.is_empty()).unwrap_or(version)
    );
    let invoked = read::invoke_arn(cx, &arn);
    let hash = cx.found.text("CodeSha256");
    json!({"qualified_arn": arn, "qualified_invoke_arn": invoked, "source_code_hash": hash, "version": version}).into()
}
