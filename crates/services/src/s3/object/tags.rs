//! An object's tags, which S3 replaces all at once.

use engine::{Context, JsonExt, Result, Tagging, pairs_to_map};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::keyed;
use crate::s3::forms::{tag_list, with_unmanaged_tags};

pub fn tagging() -> Tagging {
    let change = || keyed("PutObjectTagging").via(&[], replace);
    Tagging { add: change(), remove: change(), list: Some(list()) }
}

/// Directory buckets, and some stores, have no tags on objects.
pub fn list() -> engine::Call {
    keyed("GetObjectTagging").at("TagSet").tolerate("NotImplemented").tolerate("NoSuchTagSet")
}

async fn replace(cx: Context, mut input: Json) -> Result<Json> {
    let tags = with_unmanaged_tags(&cx, &pairs_to_map(cx.run(&list()).await?.all("TagSet")));
    if tags.is_zero() {
        return cx.call("DeleteObjectTagging", input).await;
    }
    input["Tagging"] = json!({"TagSet": tag_list(&tags)});
    cx.call("PutObjectTagging", input).await
}

/// The header in which an upload carries them.
pub fn as_query(tags: &Value) -> String {
    let encoded = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
    let pairs =
        tags.entries().iter().map(|(key, value)| format!("{}={}", encoded(key), encoded(value.text())));
    pairs.collect::<Vec<_>>().join("&")
}
