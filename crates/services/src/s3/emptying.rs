//! Deletes every version of an object, or with `force_destroy` of every object in a bucket.

use engine::{Context, Error, JsonExt, Result, call};
use percent_encoding::percent_decode_str;
use serde_json::{Value as Json, json};

pub async fn delete_bucket(cx: Context, input: Json) -> Result<Json> {
    let mut patience = cx.patience("the bucket to stay empty");
    loop {
        match cx.call("DeleteBucket", input.clone()).await {
            Err(error) if error.has_code("BucketNotEmpty") && cx.get("force_destroy").is_true() => {
                delete_versions_of(&cx, None).await?;
            }
            Err(error) if error.has_code("BucketNotEmpty") => {
                return Err(Error::failed(format!(
                    "{error}\n\nTo delete its objects with it, for good, first apply force_destroy = true."
                )));
            }
            result => return result,
        }
        patience.pause().await?;
    }
}

/// Of one key, or of all. A page at a time, since a bucket can hold more names than memory can.
pub async fn delete_versions_of(cx: &Context, only: Option<&str>) -> Result<()> {
    if super::is_directory_bucket(cx.get("bucket")) && only.is_none() {
        return delete_unversioned(cx).await;
    }
    let list = call("ListObjectVersions").one_page();
    let mut input = json!({"Bucket": cx.text("bucket"), "EncodingType": "url", "Prefix": only});
    loop {
        let page = cx.send(&list, input.clone()).await?;
        let version =
            |item: &Json| json!({"Key": key(&page, item.text("Key")), "VersionId": item["VersionId"]});
        let listed = [page.all("Versions"), page.all("DeleteMarkers")].concat();
        let is_meant = |version: &Json| only.is_none_or(|key| version["Key"] == key);
        delete_versions(cx, listed.into_iter().map(version).filter(is_meant).collect()).await?;

        let mut next = input.clone();
        next["KeyMarker"] = key(&page, page.text("NextKeyMarker")).into();
        next["VersionIdMarker"] = page["NextVersionIdMarker"].clone();
        // Longer keys that start with this one come after it.
        let is_past = only.is_some_and(|key| next["KeyMarker"] != key);
        if page["IsTruncated"] != true || next == input || is_past {
            return Ok(());
        }
        input = next;
    }
}

/// A directory bucket has no versions to list.
async fn delete_unversioned(cx: &Context) -> Result<()> {
    let input = json!({"Bucket": cx.text("bucket"), "EncodingType": "url"});
    loop {
        let page = cx.send(&call("ListObjectsV2").one_page(), input.clone()).await?;
        let objects =
            page.all("Contents.Key").into_iter().map(|name| json!({"Key": key(&page, name.text(""))}));
        delete_versions(cx, objects.collect()).await?;
        if page["IsTruncated"] != true || page.all("Contents").is_empty() {
            return Ok(());
        }
    }
}

/// A listing encodes its keys, since XML cannot hold every one. Some stores do not.
fn key(page: &Json, listed: &str) -> String {
    match page.text("EncodingType") {
        "url" => percent_decode_str(&listed.replace('+', " ")).decode_utf8_lossy().into_owned(),
        _ => listed.to_owned(),
    }
}

async fn delete_versions(cx: &Context, versions: Vec<Json>) -> Result<()> {
    let fits_xml = |version: &Json| {
        let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        !version.text("Key").contains(is_unfit)
    };
    let (batch, mut singles): (Vec<Json>, Vec<Json>) = versions.into_iter().partition(fits_xml);
    if !batch.is_empty() {
        let input = forced(cx, json!({"Delete": {"Objects": batch, "Quiet": true}}));
        let reply = cx.call("DeleteObjects", input).await?;
        let version = |failure: &Json| json!({"Key": failure["Key"], "VersionId": failure["VersionId"]});
        singles.extend(reply.all("Errors").into_iter().map(version));
    }
    for version in singles {
        delete_version(cx, &version).await.map_err(|error| match error {
            Error::Aws(_) if !error.has_code("NoSuchBucket") => Error::failed(format!(
                "Cannot delete version {} of the object {:?}: {error}",
                version.text("VersionId"),
                version.text("Key")
            )),
            other => other,
        })?;
    }
    Ok(())
}

/// A legal hold is lifted. Retention in compliance mode is beyond anyone's reach.
async fn delete_version(cx: &Context, version: &Json) -> Result<()> {
    let delete = call("DeleteObject").tolerate("NoSuchKey").tolerate("NoSuchVersion");
    let input = forced(cx, version.clone());
    match cx.send(&delete, input.clone()).await {
        Err(error) if error.is_denied() && breaks_locks(cx) => {
            let mut release = version.clone();
            release["Bucket"] = cx.text("bucket").into();
            release["LegalHold"] = json!({"Status": "OFF"});
            cx.call("PutObjectLegalHold", release).await?;
            cx.send(&delete, input).await.map(drop)
        }
        result => result.map(drop),
    }
}

/// AWS refuses the bypass in a bucket without locks. An object shows that it is in one by having a lock.
fn breaks_locks(cx: &Context) -> bool {
    let signs = ["object_lock_enabled", "object_lock_legal_hold_status", "object_lock_mode"];
    cx.get("force_destroy").is_true() && signs.iter().any(|sign| cx.get(sign).is_set())
}

fn forced(cx: &Context, mut input: Json) -> Json {
    input["Bucket"] = cx.text("bucket").into();
    if breaks_locks(cx) {
        input["BypassGovernanceRetention"] = true.into();
    }
    input
}
