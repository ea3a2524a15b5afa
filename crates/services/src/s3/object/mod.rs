//! `aws_s3_object`.

pub mod lookup;
mod plan;
mod tags;
mod upload;

use engine::{Arn, Call, Context, Definition, JsonExt, Result, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::emptying;

const KEY: &[&str] = &["bucket", "key"];
const BODY: &[&str] = &["content", "content_base64", "source", "source_hash"];
const RETENTION: &[&str] = &["object_lock_mode", UNTIL];
const UNTIL: &str = "object_lock_retain_until_date";
const HOLD: &str = "object_lock_legal_hold_status";
/// These change only by uploading the object again.
const UPLOADED: &[&str] = &[
    "bucket_key_enabled",
    "cache_control",
    "checksum_algorithm",
    "content",
    "content_base64",
    "content_disposition",
    "content_encoding",
    "content_language",
    "content_type",
    "etag",
    "kms_key_id",
    "metadata",
    "server_side_encryption",
    "source",
    "source_hash",
    "storage_class",
    "website_redirect",
];

pub fn define() -> Definition {
    let put = || keyed("PutObject").implies(BODY).implies(&["etag"]).via(&[], upload::put);
    let hold = unless_uploaded("PutObjectLegalHold").adjust(&[HOLD], |cx, input| {
        input["LegalHold"] = json!({"Status": if cx.text(HOLD) == "ON" { "ON" } else { "OFF" }});
    });
    Definition::new(super::service(Some(tags::tagging())))
        .planned_by(plan::rules())
        .keyed_by(KEY, ids::joined(KEY, "/"), parse_id)
        .located_by_shared("arn")
        .unique(Unique::Upsert(KEY))
        .gone_on(&["NotFound", "NoSuchKey", "NoSuchBucket"])
        .create(put())
        .read(keyed("HeadObject").adjust(&[], ask_for_checksum))
        .listed_by(call("ListObjectsV2").at("Contents"))
        .listed_as(|cx, it| json!({"bucket": cx.text("bucket"), "key": it["Key"]}).into())
        .update(put().sends_whole(UPLOADED).along_with(&["acl", HOLD, "object_lock_mode", UNTIL]))
        .update(unless_uploaded("PutObjectAcl").sends(&["acl"]))
        .update(hold.sends(&[HOLD]))
        .update(retention())
        .delete(keyed("DeleteObject").via(&[], delete))
        .local(&["force_destroy", "override_provider"])
        .unreadable(BODY)
        .unreadable(&["acl", "checksum_algorithm"])
        .members(&[("kms_key_id", "SSEKMSKeyId"), ("website_redirect", "WebsiteRedirectLocation")])
        .with(described)
        // A write stores what was planned. If S3 has another, the next plan shows it.
        .derive("etag", |cx| first_set([cx.config.get("etag"), cx.get("etag")]))
        .derive("kms_key_id", |cx| first_set([cx.get("kms_key_id"), cx.prior.get("kms_key_id")]))
}

fn first_set(values: [&Value; 2]) -> Value {
    values.into_iter().find(|value| value.is_set()).cloned().unwrap_or_default()
}

/// What the resource and the data source read alike.
fn described(object: Definition) -> Definition {
    object
        .derive("arn", arn)
        .derive("etag", |cx| cx.found.text("ETag").trim_matches('"').into())
        .derive("storage_class", |cx| cx.found["StorageClass"].as_str().unwrap_or("STANDARD").into())
}

/// Every call names the object by its key as the peer has always sent it.
fn keyed(operation: &'static str) -> Call {
    call(operation).adjust(&[], |cx, input| input["Key"] = sent_key(cx).into())
}

/// Only to match the peer, which drops slashes at the start and merges those that follow each other.
fn sent_key(cx: &Context) -> String {
    let key = cx.text("key");
    let mut letters: Vec<char> =
        key.strip_prefix("./").unwrap_or(key).trim_start_matches('/').chars().collect();
    letters.dedup_by(|letter, earlier| (*letter, *earlier) == ('/', '/'));
    letters.into_iter().collect()
}

/// The bucket may be an access point, named by its ARN.
fn arn(cx: &Context) -> Value {
    let (bucket, key) = (cx.text("bucket"), sent_key(cx));
    match Arn::parse(bucket) {
        Some(_) => format!("{bucket}/{key}").into(),
        None => format!("arn:{}:s3:::{bucket}/{key}", cx.partition().id).into(),
    }
}

fn parse_id(id: &str) -> Result<Value> {
    let id = id.strip_prefix("s3://").unwrap_or(id);
    match id.split_once(":accesspoint/") {
        Some((start, rest)) => ids::split(KEY, "/")(rest).map(|mut key| {
            key.insert("bucket", format!("{start}:accesspoint/{}", key.get("bucket").text()));
            key
        }),
        None => ids::split(KEY, "/")(id),
    }
}

fn ask_for_checksum(cx: &Context, input: &mut Json) {
    if cx.get("checksum_algorithm").is_set() {
        input["ChecksumMode"] = "ENABLED".into();
    }
}

/// An update that an upload makes needless, by carrying the same values.
fn unless_uploaded(operation: &'static str) -> Call {
    keyed(operation).via(&[], move |cx, input| async move {
        let was_uploaded = UPLOADED.iter().any(|path| cx.changed(path));
        if was_uploaded { Ok(Json::Null) } else { cx.call(operation, input).await }
    })
}

/// To shorten or lift a retention takes the bypass, which AWS allows only in governance mode.
fn retention() -> Call {
    unless_uploaded("PutObjectRetention").sends(RETENTION).adjust(RETENTION, |cx, input| {
        let [old, new] =
            [&cx.prior, &cx.object].map(|it| it.get(UNTIL).text().parse::<jiff::Timestamp>().ok());
        input["Retention"] =
            json!({"Mode": cx.get("object_lock_mode").to_json(), "RetainUntilDate": cx.get(UNTIL).to_json()});
        input["BypassGovernanceRetention"] = (new < old).then_some(true).into();
    })
}

/// As with the peer, every version of a versioned object goes.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    if cx.get("version_id").is_set() {
        return emptying::delete_versions_of(&cx, Some(&sent_key(&cx))).await.map(|()| Json::Null);
    }
    cx.call("DeleteObject", input).await
}
