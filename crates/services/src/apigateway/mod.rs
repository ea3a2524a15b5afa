//! API Gateway's REST APIs.

mod account;
mod api_key;
mod authorizer;
mod base_path_mapping;
mod client_certificate;
mod deployment;
mod documentation;
mod domain_name;
mod exports;
mod gateway_response;
mod integration;
mod method;
mod method_settings;
mod model;
mod patch;
mod resource;
mod rest_api;
mod rest_api_policy;
mod stage;
mod usage_plan;
mod vpc_link;

use std::time::Duration;

use engine::{Call, Context, Definition, Entry, Service, Tagging, call, data, ids, minutes, resource};
use planner::{Draft, checks};
use tfplugin::{Diagnostic, Value};

pub static TYPES: [Entry; 36] = [
    resource(&["aws_api_gateway_account"], account::define),
    resource(&["aws_api_gateway_api_key"], api_key::define),
    data(&["aws_api_gateway_api_key"], api_key::lookup),
    data(&["aws_api_gateway_api_keys"], api_key::plural),
    resource(&["aws_api_gateway_authorizer"], authorizer::define),
    data(&["aws_api_gateway_authorizer"], authorizer::lookup),
    data(&["aws_api_gateway_authorizers"], authorizer::plural),
    resource(&["aws_api_gateway_base_path_mapping"], base_path_mapping::define),
    resource(&["aws_api_gateway_client_certificate"], client_certificate::define),
    resource(&["aws_api_gateway_deployment"], deployment::define),
    resource(&["aws_api_gateway_documentation_part"], documentation::part),
    resource(&["aws_api_gateway_documentation_version"], documentation::version),
    resource(&["aws_api_gateway_domain_name"], domain_name::define),
    data(&["aws_api_gateway_domain_name"], domain_name::lookup),
    resource(&["aws_api_gateway_domain_name_access_association"], domain_name::access_association),
    data(&["aws_api_gateway_export"], exports::document),
    resource(&["aws_api_gateway_gateway_response"], gateway_response::define),
    resource(&["aws_api_gateway_integration"], integration::define),
    resource(&["aws_api_gateway_integration_response"], integration::response),
    resource(&["aws_api_gateway_method"], method::define),
    resource(&["aws_api_gateway_method_response"], method::response),
    resource(&["aws_api_gateway_method_settings"], method_settings::define),
    resource(&["aws_api_gateway_model"], model::define),
    resource(&["aws_api_gateway_request_validator"], model::request_validator),
    resource(&["aws_api_gateway_resource"], resource::define),
    data(&["aws_api_gateway_resource"], resource::lookup),
    resource(&["aws_api_gateway_rest_api"], rest_api::define),
    data(&["aws_api_gateway_rest_api"], rest_api::lookup),
    resource(&["aws_api_gateway_rest_api_policy"], rest_api_policy::define),
    resource(&["aws_api_gateway_rest_api_put"], rest_api::put),
    data(&["aws_api_gateway_sdk"], exports::sdk),
    resource(&["aws_api_gateway_stage"], stage::define),
    resource(&["aws_api_gateway_usage_plan"], usage_plan::define),
    resource(&["aws_api_gateway_usage_plan_key"], usage_plan::key),
    resource(&["aws_api_gateway_vpc_link"], vpc_link::define),
    data(&["aws_api_gateway_vpc_link"], vpc_link::lookup),
];

type Paths = &'static [&'static str];

const NOT_FOUND: &str = "NotFoundException";
const TAKEN: &str = "ConflictException: already";
const UNSEEN: [(&str, Duration); 3] = [
    // AWS refuses a change while another of the same API is under way.
    ("ConflictException: try again later", minutes(5)),
    ("BadRequestException: The role ARN does not have required permissions", minutes(2)),
    ("BadRequestException: could not successfully write to CloudWatch Logs", minutes(2)),
];

fn definition() -> Definition {
    let tagging = Tagging { list: None, ..Tagging::by("arn", "resourceArn", "") };
    Definition::new(Service { name: "apigateway", tagging: Some(tagging), unseen: &UNSEEN })
        .gone_on(&[NOT_FOUND])
}

/// An object whose replies call its id `id`, and whose calls take that as `member`.
fn identified_by(member: &'static str) -> Definition {
    definition().identified_by("id").member("id", member)
}

/// Like [`identified_by`], for a part of an API.
fn part(member: &'static str) -> Definition {
    identified_by(member).within(&["rest_api_id"]).imported_by(ids::split(&["rest_api_id", "id"], "/"))
}

/// An object with no id of its own. The peer's is `prefix`, and then the key joined by hyphens.
fn keyed_by(prefix: &'static str, key: Paths) -> Definition {
    let id = move |object: &Value| format!("{prefix}{}", ids::joined(key, "-")(object));
    definition().keyed_by(key, id, ids::split(key, "/"))
}

fn check_private_endpoint(draft: &mut Draft) -> Result<(), Diagnostic> {
    let is_private = draft.get("endpoint_configuration.types").first().text() == "PRIVATE";
    if is_private && draft.get("endpoint_configuration.ip_address_type").text() == "ipv4" {
        return Err(checks::invalid(
            "endpoint_configuration",
            "A PRIVATE endpoint's ip_address_type must be dualstack.",
        ));
    }
    Ok(())
}

fn items(listing: &'static str) -> Call {
    call(listing).at("items").with("limit", 500)
}

fn arn(cx: &Context, path: &str) -> Value {
    cx.arn("apigateway", "", path).into()
}
