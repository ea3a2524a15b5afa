//! `aws_apigatewayv2_api`, and its data sources.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::{blob, json};

const CORS: &str = "cors_configuration";
const SETTINGS: &[&str] = &[
    "api_key_selection_expression",
    "description",
    "disable_execute_api_endpoint",
    "ip_address_type",
    "name",
    "route_selection_expression",
    "version",
];

pub fn define() -> Definition {
    super::definition()
        .planned_by(rules())
        .identified_by("ApiId")
        .located_by("arn")
        .unique(Unique::Not)
        .create(call("CreateApi"))
        .after_create(&["body"], import_body)
        .read(call("GetApi"))
        .listed_by(super::items("GetApis"))
        .update(call("DeleteCorsConfiguration").sends(&[CORS]).implies(&[CORS]).when(is_set(CORS).not()))
        .update(call("UpdateApi").sends_whole(&[CORS]).when(is_set(CORS)))
        .update(call("UpdateApi").sends_changed(SETTINGS))
        .update_with(&["body"], import_body)
        .delete(call("DeleteApi"))
        .local(&["fail_on_warnings"])
        .unreadable(&["body", "credentials_arn", "route_key", "target"])
        .derive("arn", arn)
        .derive("execution_arn", |cx| cx.arn("execute-api", cx.account(), cx.id()).into())
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    let search = super::items("GetApis").implies(&["name", "protocol_type"]).keeping(|cx, api| {
        let agrees = |wanted: &str, held: &str| wanted.is_empty() || wanted == held;
        agrees(cx.text("name"), api.text("Name"))
            && agrees(cx.text("protocol_type"), api.text("ProtocolType"))
            && cx.get("tags").entries().iter().all(|(key, value)| api["Tags"][key] == value.text())
    });
    super::definition().search_all(search).collects("ids", "ApiId")
}

pub fn export() -> Definition {
    super::definition()
        .planned_by(Rules::default().defaults_to("include_extensions", true))
        .search(call("ExportApi"))
        .with(|it| blob::text(it, "body"))
        .derive("id", |cx| cx.get("api_id").clone())
}

fn rules() -> Rules {
    // AWS changes the letter case of these.
    let lists = ["allow_headers", "allow_methods", "allow_origins", "expose_headers"];
    lists.iter().fold(Rules::default().same_when("body", json::same), |rules, list| {
        rules.set_key_with(&format!("{CORS}.{list}"), |item| item.text().to_lowercase().into())
    })
}

fn arn(cx: &Context) -> Value {
    super::arn(cx, &format!("/apis/{}", cx.id()))
}

/// An OpenAPI document also sets what the arguments do, so those are put back.
async fn import_body(mut cx: Context) -> Result<()> {
    if !cx.get("body").is_set() {
        return Ok(());
    }
    let mut input = json!({"ApiId": cx.id(), "Body": cx.text("body")});
    if cx.get("fail_on_warnings").is_true() {
        input["FailOnWarnings"] = true.into();
    }
    cx.call("ReimportApi", input).await?;
    cx.look().await?;

    let restore = call("UpdateApi").sends(&["name", CORS]).adjust(&[], restore_optional);
    cx.run(&restore).await?;
    if !cx.get(CORS).is_set() && !cx.found.at("CorsConfiguration").is_null() {
        cx.run(&call("DeleteCorsConfiguration")).await?;
    }
    cx.set("arn", arn(&cx));
    cx.retag(cx.id(), &cx.found.at("Tags").into(), &cx.wanted_tags()).await
}

fn restore_optional(cx: &Context, input: &mut Json) {
    for (attribute, member) in [("description", "Description"), ("version", "Version")] {
        if cx.text(attribute) != cx.found.text(member) {
            input[member] = cx.text(attribute).into();
        }
    }
    if cx.get("disable_execute_api_endpoint").is_true() {
        input["DisableExecuteApiEndpoint"] = true.into();
    }
}
