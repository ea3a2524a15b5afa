//! Secrets Manager.

mod secret;
mod secret_policy;
mod secret_rotation;
mod secret_version;
mod tag;
mod values;

use engine::{Bulk, Call, Context, Definition, Entry, Result, Service, Tagging};
use engine::{call, data, ephemeral, minutes, resource};
use serde_json::Value as Json;

pub static TYPES: [Entry; 13] = [
    data(&["aws_secretsmanager_random_password"], values::random_password),
    ephemeral(&["aws_secretsmanager_random_password"], values::ephemeral_random_password),
    resource(&["aws_secretsmanager_secret"], secret::define),
    data(&["aws_secretsmanager_secret"], secret::lookup),
    resource(&["aws_secretsmanager_secret_policy"], secret_policy::define),
    resource(&["aws_secretsmanager_secret_rotation"], secret_rotation::define),
    data(&["aws_secretsmanager_secret_rotation"], secret_rotation::lookup),
    resource(&["aws_secretsmanager_secret_version"], secret_version::define),
    data(&["aws_secretsmanager_secret_version"], values::version),
    ephemeral(&["aws_secretsmanager_secret_version"], values::ephemeral_version),
    data(&["aws_secretsmanager_secret_versions"], values::versions),
    data(&["aws_secretsmanager_secrets"], secret::plural),
    resource(&["aws_secretsmanager_tag"], tag::define),
];

/// A secret that is scheduled for deletion still exists, but refuses nearly every call.
const GONE: &[&str] = &[
    "ResourceNotFoundException",
    "InvalidRequestException: marked for deletion",
    "InvalidRequestException: marked deleted",
    "InvalidRequestException: because it was deleted",
];

fn define() -> Definition {
    let tagging = Tagging { add: call("TagResource"), remove: call("UntagResource"), list: None };
    let unseen = &const { [("MalformedPolicyDocumentException: unsupported principal", minutes(2))] };
    Definition::new(Service { name: "secretsmanager", tagging: Some(tagging), unseen })
        .gone_on(GONE)
        .in_bulk(Bulk::kept("DescribeSecret"))
}

/// Finds no secret that is scheduled for deletion.
fn describe() -> Call {
    call("DescribeSecret").via(&[], describe_if_live)
}

async fn describe_if_live(cx: Context, input: Json) -> Result<Json> {
    let secret = cx.call("DescribeSecret", input).await?;
    Ok(if secret["DeletedDate"].is_null() { secret } else { Json::Null })
}
