//! Resource Access Manager.

mod association;
mod resource_share;
mod resource_share_accepter;

use engine::{Call, Context, Entry, JsonExt, Result, Service, Tagging, call, data, resource};
use serde_json::json;
use tfplugin::Value;

pub static TYPES: [Entry; 5] = [
    resource(&["aws_ram_principal_association"], association::of_principal),
    resource(&["aws_ram_resource_association"], association::of_resource),
    resource(&["aws_ram_resource_share"], resource_share::define),
    data(&["aws_ram_resource_share"], resource_share::lookup),
    resource(&["aws_ram_resource_share_accepter"], resource_share_accepter::define),
];

const GONE: &str = "UnknownResourceException";

fn service() -> Service {
    let tagging = Tagging { add: call("TagResource"), remove: call("UntagResource"), list: None };
    Service { name: "ram", tagging: Some(tagging), unseen: &[] }
}

fn with_token(operation: &'static str) -> Call {
    call(operation).with_token("clientToken")
}

/// The ARNs of what the share holds. `owner` is `SELF` or `OTHER-ACCOUNTS`.
async fn shared_resources(cx: &Context, owner: &str) -> Result<Value> {
    let reply =
        cx.call("ListResources", json!({"resourceOwner": owner, "resourceShareArns": [cx.id()]})).await?;
    Ok(reply.all("resources.arn").into_iter().collect())
}
