//! What the resources share that take over an object which AWS made.

use engine::{Call, Context, JsonExt, Result, minutes, pairs_to_map};
use serde_json::Value as Json;
use tfplugin::Value;

use super::describe::Described;

/// Stands for a create call. The objects of a new VPC may show only after the VPC does.
pub fn must_find(objects: Described, what: &'static str) -> Call {
    objects.call().via(&[], move |cx: Context, input: Json| async move {
        let mut patience = cx.patience_for(minutes(1), format!("AWS to show such a {what}"));
        loop {
            let reply = cx.call(objects.operation, input.clone()).await?;
            if !reply.at(objects.id).is_null() {
                return Ok(reply);
            }
            patience.pause().await?;
        }
    })
}

/// Removes the tags that the object had, and that the configuration lacks.
pub async fn drop_other_tags(cx: Context) -> Result<()> {
    let mut others = pairs_to_map(cx.found.all("Tags")).entries().clone();
    others.retain(|key, _| cx.get("tags_all").get(key).is_null());
    cx.retag(cx.id(), &Value::Map(others), &Value::Null).await
}
