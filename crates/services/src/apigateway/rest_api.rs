//! `aws_api_gateway_rest_api`, its data source, and `aws_api_gateway_rest_api_put`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patch::{self, Field, replace, replace_if_set};
use super::rest_api_policy;
use crate::common::{blob, policy};

const COMPRESSION: &str = "minimum_compression_size";
const MODE: &str = "put_rest_api_mode";
const DOCUMENT: &[&str] = &["body", "parameters"];
/// The size that turns compression off.
const NEVER: &str = "-1";
const FIELDS: &[Field] = &[
    ("api_key_source", "/apiKeySource", replace),
    ("binary_media_types", "/binaryMediaTypes", patch::names),
    ("description", "/description", replace),
    ("disable_execute_api_endpoint", "/disableExecuteApiEndpoint", replace),
    ("endpoint_configuration.types", "/endpointConfiguration/types/0", replace_if_set),
    ("endpoint_configuration.ip_address_type", "/endpointConfiguration/ipAddressType", replace_if_set),
    ("endpoint_configuration.vpc_endpoint_ids", "/endpointConfiguration/vpcEndpointIds", patch::set),
    (COMPRESSION, "/minimumCompressionSize", |pointer, old, new| {
        replace(pointer, old, if new.text() == NEVER { &Value::Null } else { new })
    }),
    ("name", "/name", replace),
    ("policy", "/policy", replace),
];

pub fn define() -> Definition {
    let create = call("CreateRestApi").adjust(&[], |cx, input| {
        if cx.text(COMPRESSION) == NEVER {
            input["minimumCompressionSize"] = Json::Null;
        }
    });
    super::identified_by("restApiId")
        .planned_by(rules())
        .located_by("arn")
        .unique(Unique::Not)
        .create(create)
        .after_create(DOCUMENT, import_body)
        .read(call("GetRestApi"))
        .listed_by(super::items("GetRestApis"))
        .update(patch::update("UpdateRestApi", FIELDS))
        .update_with(DOCUMENT, import_body)
        .delete(call("DeleteRestApi"))
        .local(&["fail_on_warnings", MODE])
        .imported_with(MODE, "overwrite")
        .unreadable(DOCUMENT)
        .derive(COMPRESSION, compression)
        .derive("policy", rest_api_policy::read)
        .derive("arn", |cx| super::arn(cx, &format!("/restapis/{}", cx.id())))
        .derive("execution_arn", |cx| cx.arn("execute-api", cx.account(), cx.id()).into())
}

pub fn lookup() -> Definition {
    let search = super::items("GetRestApis").implies(&["name"]);
    define()
        .as_data_source()
        .search(search.keeping(|cx, api| api.text("name") == cx.text("name")))
        // Only to match the peer, which leaves AWS's escapes in.
        .derive("policy", |cx| cx.found.text("policy").into())
}

pub fn put() -> Definition {
    super::definition()
        .identified_as("rest_api_id", "id")
        .unlocated()
        .unique(Unique::Upsert(&["rest_api_id"]))
        .create(call("PutRestApi").with("mode", "overwrite"))
        .read(call("GetRestApi"))
        .only_forgotten()
        .local(&["triggers"])
        .unreadable(DOCUMENT)
        .derive("fail_on_warnings", |cx| cx.get("fail_on_warnings").is_true().into())
        .with(|it| blob::text(it, "body"))
}

fn rules() -> Rules {
    policy::rules(Rules::default(), "policy")
        .rule(super::check_private_endpoint)
        .check(COMPRESSION, checks::empty_or(checks::between(-1..=10_485_760)))
        .defaults_to(MODE, "overwrite")
        .ignore_if(MODE, |it| it.old.is_zero() && it.new.text() == "overwrite")
}

fn compression(cx: &Context) -> Value {
    match &cx.found["minimumCompressionSize"] {
        Json::Null if cx.prior.get(COMPRESSION).text() == NEVER => NEVER.into(),
        Json::Null => "".into(),
        size => size.to_string().into(),
    }
}

/// The document also sets or wipes the API's settings. An argument wins over it, and what it wiped is put back,
/// such as a policy that another resource manages.
async fn import_body(mut cx: Context) -> Result<()> {
    if !cx.get("body").is_set() {
        return Ok(());
    }
    cx.look().await?;
    let before = settings(&cx.found);
    let input = json!({
        "restApiId": cx.id(),
        "body": blob::encode(cx.get("body")),
        "mode": if cx.text(MODE) == "merge" { "merge" } else { "overwrite" },
        "failOnWarnings": cx.get("fail_on_warnings").to_json(),
        "parameters": cx.get("parameters").to_json(),
    });
    let after = settings(&cx.call("PutRestApi", input).await?);
    let is_due = |(path, ..): &&Field| {
        let is_wiped = match *path {
            "api_key_source" => !cx.text("body").contains("x-amazon-apigateway-api-key-source"),
            "disable_execute_api_endpoint" => !cx.text("body").contains("disableExecuteApiEndpoint"),
            _ => !after.at(path).is_set(),
        };
        (is_wiped || !cx.config.at(path).is_null()) && before.at(path) != after.at(path)
    };
    let operations = patch::between(FIELDS.iter().filter(is_due), &after, &before);
    patch::apply(&cx, "UpdateRestApi", json!({"restApiId": cx.id()}), operations).await.map(drop)
}

fn settings(api: &Json) -> Value {
    let endpoint = &api["endpointConfiguration"];
    Value::from(json!({
        "api_key_source": api["apiKeySource"],
        "binary_media_types": api["binaryMediaTypes"],
        "description": api["description"],
        "disable_execute_api_endpoint": api["disableExecuteApiEndpoint"] == true,
        "endpoint_configuration": {
            "ip_address_type": endpoint["ipAddressType"],
            "types": endpoint["types"],
            "vpc_endpoint_ids": endpoint["vpcEndpointIds"],
        },
        COMPRESSION: api["minimumCompressionSize"].as_i64().map(|size| size.to_string()),
        "name": api["name"],
        "policy": rest_api_policy::unescaped(api.text("policy")),
    }))
}
