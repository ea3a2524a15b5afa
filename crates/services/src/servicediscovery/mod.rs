//! Cloud Map, which the API calls Service Discovery.

mod namespaces;
mod service;

use engine::{
    Call, Context, Definition, Entry, Error, JsonExt, Result, Service, Tagging, call, data, resource,
};
use serde_json::{Value as Json, json};

pub static TYPES: [Entry; 8] = [
    data(&["aws_service_discovery_dns_namespace"], namespaces::dns_lookup),
    resource(&["aws_service_discovery_http_namespace"], namespaces::http),
    data(&["aws_service_discovery_http_namespace"], namespaces::http_lookup),
    resource(&["aws_service_discovery_instance"], service::instance),
    resource(&["aws_service_discovery_private_dns_namespace"], namespaces::private),
    resource(&["aws_service_discovery_public_dns_namespace"], namespaces::public),
    resource(&["aws_service_discovery_service"], service::define),
    data(&["aws_service_discovery_service"], service::lookup),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "ResourceARN", "Tags");
    Definition::new(Service { name: "servicediscovery", tagging: Some(tagging), unseen: &[] })
}

/// A call that starts an operation, and is done when that has ended.
fn awaited(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx, input| async move {
        let busy =
            call(operation).blocked_by("DuplicateRequest").retry_on("ResourceInUse", engine::minutes(2));
        outcome(&cx, &cx.send(&busy, input).await?).await
    })
}

/// The operation that a reply names, once it has succeeded.
async fn outcome(cx: &Context, started: &Json) -> Result<Json> {
    let get = call("GetOperation").retry_on("OperationNotFound", engine::minutes(1));
    let mut patience = cx.patience("the operation to end");
    while let Some(id) = started.get("OperationId") {
        let operation = cx.send(&get, json!({"OperationId": id})).await?["Operation"].take();
        match operation.text("Status") {
            "SUCCESS" => return Ok(operation),
            "FAIL" => {
                return Err(Error::Failed(format!(
                    "{}: {}",
                    operation.text("ErrorCode"),
                    operation.text("ErrorMessage")
                )));
            }
            _ => patience.pause().await?,
        }
    }
    Ok(Json::Null)
}
