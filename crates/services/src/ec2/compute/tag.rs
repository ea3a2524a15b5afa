//! `aws_ec2_tag`: one tag on an object that something else manages.

use engine::{Context, Definition, Result, Unique, call};
use serde_json::Value as Json;

const KEY: &[&str] = &["resource_id", "key"];

pub fn define() -> Definition {
    let read = call("DescribeTags").at("Tags").filter("resource-id", "resource_id").filter("key", "key");
    Definition::new(super::service())
        .joined_key(KEY, ",")
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&["InvalidID: is not valid"])
        .create(call("CreateTags"))
        .read(read)
        .update(call("CreateTags").sends(&["value"]))
        .delete(call("DeleteTags").via(&[], delete))
        .member("resource_id", "Resources")
        .member("key", "Tags.Key")
        .member("value", "Tags.Value")
}

/// Each kind of object has its own code for being gone, and takes its tags with it.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    match cx.call("DeleteTags", input).await {
        Err(error) if error.refusal().is_some_and(|it| it.code.ends_with(".NotFound")) => Ok(Json::Null),
        reply => reply,
    }
}
