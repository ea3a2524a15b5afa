//! API Gateway's HTTP and WebSocket APIs.

mod api;
mod api_mapping;
mod authorizer;
mod deployment;
mod domain_name;
mod integration;
mod model;
mod responses;
mod route;
mod stage;
mod vpc_link;

use std::time::Duration;

use engine::{
    Call, Context, Definition, Entry, JsonExt, Result, Service, Tagging, Unique, call, data, ids, minutes,
    resource,
};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub static TYPES: [Entry; 16] = [
    resource(&["aws_apigatewayv2_api"], api::define),
    data(&["aws_apigatewayv2_api"], api::lookup),
    resource(&["aws_apigatewayv2_api_mapping"], api_mapping::define),
    data(&["aws_apigatewayv2_apis"], api::plural),
    resource(&["aws_apigatewayv2_authorizer"], authorizer::define),
    resource(&["aws_apigatewayv2_deployment"], deployment::define),
    resource(&["aws_apigatewayv2_domain_name"], domain_name::define),
    data(&["aws_apigatewayv2_export"], api::export),
    resource(&["aws_apigatewayv2_integration"], integration::define),
    resource(&["aws_apigatewayv2_integration_response"], responses::of_integration),
    resource(&["aws_apigatewayv2_model"], model::define),
    resource(&["aws_apigatewayv2_route"], route::define),
    resource(&["aws_apigatewayv2_route_response"], responses::of_route),
    resource(&["aws_apigatewayv2_stage"], stage::define),
    resource(&["aws_apigatewayv2_vpc_link"], vpc_link::define),
    data(&["aws_apigatewayv2_vpc_link"], vpc_link::lookup),
];

const NOT_FOUND: &str = "NotFoundException";
const TAKEN: &str = "ConflictException: already exists";
/// AWS refuses a change while another of the same API is under way.
const BUSY: [(&str, Duration); 1] = [("ConflictException: try again later", minutes(5))];

fn definition() -> Definition {
    let tagging = Tagging { list: None, ..Tagging::by("arn", "ResourceArn", "") };
    Definition::new(Service { name: "apigatewayv2", tagging: Some(tagging), unseen: &BUSY })
        .gone_on(&[NOT_FOUND])
}

/// A part of an API. `path` is its parents and then `id`, which an import joins with slashes.
fn part(id_member: &'static str, path: &'static [&'static str]) -> Definition {
    let parents = path.split_last().map_or(path, |(_, parents)| parents);
    definition().identified_by(id_member).within(parents).imported_by(ids::split(path, "/")).unlocated()
}

/// Among the parts that `listing` gives, only one may have these attributes.
fn unique_among(listing: &'static str, attributes: &'static [&'static str]) -> Unique {
    Unique::refused(attributes, TAKEN, items(listing))
}

fn items(listing: &'static str) -> Call {
    call(listing).at("Items")
}

fn arn(cx: &Context, path: &str) -> Value {
    cx.arn("apigateway", "", path).into()
}

async fn is_http(cx: &Context) -> Result<bool> {
    let api = cx.call("GetApi", json!({"ApiId": cx.text("api_id")})).await?;
    Ok(api.text("ProtocolType") == "HTTP")
}

/// AWS merges some maps into what it holds, and removes an entry that it is given empty.
fn with_removals(old: &Value, new: &Value) -> Json {
    let removed = old.entries().keys().map(|key| (key, json!("")));
    removed.chain(new.entries().iter().map(|(key, value)| (key, value.to_json()))).collect()
}

/// The values of `key` that a write takes out of a set of blocks.
fn dropped_keys<'a>(cx: &'a Context, block: &str, key: &str) -> Vec<&'a str> {
    let is_kept = |name: &str| cx.get(block).items().iter().any(|item| item.get(key).text() == name);
    let held = cx.prior.get(block).items().iter().map(|item| item.get(key).text());
    held.filter(|name| !name.is_empty() && !is_kept(name)).collect()
}
