//! What the resources share that take over an object which AWS made.

use engine::{Call, Context, Error, JsonExt, Result, minutes, pairs_to_map};
use serde_json::Value as Json;
use tfplugin::Value;

use super::describe::Described;

/// Stands for a create call. What a new VPC or another region has just made may not show yet.
pub fn must_find(objects: Described, what: &'static str) -> Call {
    objects.call().via(&[], move |cx: Context, input: Json| async move {
        let mut patience = cx.patience_for(minutes(1), format!("AWS to show such a {what}"));
        loop {
            let is_missing = |error: &Error| error.refusal().is_some_and(|it| it.code.ends_with(".NotFound"));
            match cx.call(objects.operation, input.clone()).await {
                Ok(reply) if reply.at(objects.id).is_null() => patience.pause().await?,
                Err(error) if is_missing(&error) && !patience.is_spent() => patience.pause().await?,
                result => return result,
            }
        }
    })
}

/// Removes the tags that the object had, and that the configuration lacks.
pub async fn drop_other_tags(cx: Context) -> Result<()> {
    let mut others = pairs_to_map(cx.found.all("Tags")).entries().clone();
    others.retain(|key, _| cx.get("tags_all").get(key).is_null());
    cx.retag(cx.id(), &Value::Map(others), &Value::Null).await
}
