//! OpenSearch Serverless.

mod collections;
mod policies;
mod vpc_endpoint;

use engine::{
    Call, Context, Definition, Entry, Error, JsonExt, Result, Service, Status, Tagging, call, data, resource,
};
use serde_json::Value as Json;
use tfplugin::Value;

pub static TYPES: [Entry; 13] = [
    resource(&["aws_opensearchserverless_access_policy"], policies::access),
    data(&["aws_opensearchserverless_access_policy"], policies::access_lookup),
    resource(&["aws_opensearchserverless_collection"], collections::collection),
    data(&["aws_opensearchserverless_collection"], collections::collection_lookup),
    resource(&["aws_opensearchserverless_collection_group"], collections::group),
    data(&["aws_opensearchserverless_collection_group"], collections::group_lookup),
    data(&["aws_opensearchserverless_collection_groups"], collections::groups),
    resource(&["aws_opensearchserverless_lifecycle_policy"], policies::lifecycle),
    data(&["aws_opensearchserverless_lifecycle_policy"], policies::lifecycle_lookup),
    resource(&["aws_opensearchserverless_security_policy"], policies::security),
    data(&["aws_opensearchserverless_security_policy"], policies::security_lookup),
    resource(&["aws_opensearchserverless_vpc_endpoint"], vpc_endpoint::define),
    data(&["aws_opensearchserverless_vpc_endpoint"], vpc_endpoint::lookup),
];

const EXISTS: &str = "ConflictException: already exists";
const STATUS: Status = Status {
    at: "status",
    ready: &["ACTIVE"],
    failed: &["FAILED", "UPDATE_FAILED"],
    gone: &[],
    reason_at: "failureMessage",
};

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "resourceArn", "tags");
    Definition::new(Service { name: "opensearchserverless", tagging: Some(tagging), unseen: &[] })
        .gone_on(&["ResourceNotFoundException"])
}

/// A read that lists at `errors` what it leaves out. Not every reason means that the object is gone.
fn batch_get(operation: &'static str, items: &'static str, errors: &'static str) -> Call {
    call(operation).at(items).via(&[], move |cx, input| unless_failed(cx, operation, errors, input))
}

async fn unless_failed(cx: Context, operation: &'static str, errors: &str, input: Json) -> Result<Json> {
    let reply = cx.call(operation, input).await?;
    let is_missing =
        |error: &&Json| error.text("errorCode").replace('_', "").to_lowercase().contains("notfound");
    match reply.all(errors).into_iter().find(|error| !is_missing(error)) {
        Some(error) => {
            Err(Error::Failed(format!("{}: {}", error.text("errorCode"), error.text("errorMessage"))))
        }
        None => Ok(reply),
    }
}

/// AWS gives its times as milliseconds.
fn time(milliseconds: &Json) -> Value {
    let time = milliseconds.as_i64().and_then(|it| jiff::Timestamp::from_millisecond(it).ok());
    time.map(|time| format!("{time:.0}")).into()
}

fn with_times(definition: Definition) -> Definition {
    definition.convert("created_date", Value::to_json, time).convert(
        "last_modified_date",
        Value::to_json,
        time,
    )
}
