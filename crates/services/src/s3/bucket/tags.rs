//! A bucket's tags, through S3 Control, which a bucket with attribute-based access control requires.
//!
//! Older roles, some partitions and other stores have only S3's own calls, which replace all tags at once.

use engine::{Call, Context, Error, JsonExt, Result, Tagging, call, pairs_to_map};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{addresses, settings};
use crate::s3::forms::{tag_list, with_unmanaged_tags};

pub fn tagging() -> Tagging {
    let change = |operation| control(operation).via(&["id"], move |cx, input| change(cx, operation, input));
    Tagging {
        add: change("TagResource"),
        remove: change("UntagResource"),
        list: Some(call("ListTagsForResource").of("s3control").at("Tags").via(&["id"], list)),
    }
}

fn control(operation: &'static str) -> Call {
    call(operation).of("s3control")
}

/// None if S3 Control does not serve this caller.
async fn through_control(cx: &Context, operation: &'static str, mut input: Json) -> Result<Option<Json>> {
    if cx.account().is_empty() {
        return Ok(None);
    }
    input["AccountId"] = cx.account().into();
    input["ResourceArn"] = addresses::arn(cx).into();
    match cx.send(&control(operation), input).await {
        Err(Error::Aws(_)) => Ok(None),
        result => result.map(Some),
    }
}

async fn list(cx: Context, input: Json) -> Result<Json> {
    match through_control(&cx, "ListTagsForResource", input).await? {
        Some(reply) => Ok(reply),
        None => Ok(json!({"Tags": tag_list(&held(&cx).await?)})),
    }
}

async fn held(cx: &Context) -> Result<Value> {
    let get = settings::get("GetBucketTagging").tolerate("NoSuchTagSet").tolerate("NoSuchTagSetError");
    Ok(pairs_to_map(cx.run(&get).await?.all("TagSet")))
}

async fn change(cx: Context, operation: &'static str, input: Json) -> Result<Json> {
    match through_control(&cx, operation, input).await? {
        Some(reply) => Ok(reply),
        None => replace(&cx).await,
    }
}

async fn replace(cx: &Context) -> Result<Json> {
    let tags = with_unmanaged_tags(cx, &held(cx).await?);
    if tags.is_zero() {
        return cx.run(&call("DeleteBucketTagging")).await;
    }
    cx.call("PutBucketTagging", json!({"Bucket": cx.id(), "Tagging": {"TagSet": tag_list(&tags)}})).await
}
