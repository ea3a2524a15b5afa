//! What the emulator cannot show of buckets: statuses without bodies, missing rights, locks and old state.

use std::sync::Arc;

use planner::Settings;
use serde_json::{Value as Json, json};
use tfplugin::{RawState, Value};

use crate::account;
use crate::aws::Aws;
use crate::terraform::{Object, Provider, REGION};

const BUCKET: &str = "aws_s3_bucket";

fn stored(extra: Json) -> Object {
    let mut bucket = Object::new(BUCKET);
    let mut state = Value::from(extra);
    state.insert("id", "data");
    state.insert("bucket", "data");
    state.insert("region", REGION);
    bucket.state = bucket.ty.schema.ty.conform(state);
    bucket
}

#[tokio::test(start_paused = true)]
async fn only_not_found_means_gone() {
    for (code, is_gone) in [("NotFound", true), ("Forbidden", false), ("MovedPermanently", false)] {
        let mut bucket = stored(json!({}));
        Provider::new(&Aws::answering(move |_, _| Err((code, "")))).refresh(&mut bucket).await;
        assert_eq!((bucket.state.is_null(), bucket.errors().is_empty()), (is_gone, is_gone), "{code}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_setting_that_is_not_implemented_is_empty_and_a_denied_one_is_an_error() {
    for (code, is_read) in [("NotImplemented", true), ("AccessDenied", false)] {
        let aws = Aws::answering(
            move |operation, _| if operation == "HeadBucket" { Ok(json!({})) } else { Err((code, "")) },
        );
        let mut bucket = stored(json!({}));
        Provider::new(&aws).refresh(&mut bucket).await;
        assert_eq!((bucket.errors().is_empty(), bucket.text("id")), (is_read, "data"), "{code}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_existing_bucket_in_the_first_region_is_not_taken_over() {
    for head in [Ok(json!({})), Err(("Forbidden", ""))] {
        let aws = Aws::answering(move |_, _| head.clone());
        let settings = Settings { region: "us-east-1".into(), ..Settings::default() };
        let bucket =
            Provider::with(&aws, settings, account::ID).create(BUCKET, &json!({"bucket": "data"})).await;
        assert!(bucket.state.is_null() && bucket.errors().contains("import"), "{}", bucket.errors());
        assert!(aws.calls("CreateBucket").is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_role_with_only_the_older_tagging_rights_is_enough() {
    let (mut exists, mut tags) = (false, json!([{"Key": "aws:system", "Value": "kept"}]));
    let aws = Aws::answering(move |operation, input| match operation {
        "CreateBucket" if input["CreateBucketConfiguration"]["Tags"].is_array() => {
            Err(("AccessDenied", "not authorized to perform: s3:TagResource"))
        }
        "CreateBucket" => {
            exists = true;
            Ok(json!({}))
        }
        "HeadBucket" if !exists => Err(("NotFound", "")),
        "ListTagsForResource" | "TagResource" | "UntagResource" => Err(("AccessDenied", "")),
        "GetBucketTagging" => Ok(json!({"TagSet": tags})),
        "PutBucketTagging" => {
            tags = input["Tagging"]["TagSet"].clone();
            Ok(json!({}))
        }
        _ => Ok(json!({})),
    });
    let mut bucket =
        Provider::new(&aws).create(BUCKET, &json!({"bucket": "data", "tags": {"Old": "1"}})).await;
    assert_eq!((bucket.text("tags.Old"), &bucket.diagnostics), ("1", &vec![]));
    Provider::new(&aws).apply(&mut bucket, &json!({"bucket": "data", "tags": {"New": "2"}})).await;
    assert_eq!(bucket.diagnostics, vec![]);
    assert_eq!(
        aws.inputs("PutBucketTagging").pop().unwrap()["Tagging"]["TagSet"],
        json!([{"Key": "New", "Value": "2"}, {"Key": "aws:system", "Value": "kept"}])
    );
}

/// A bucket with two pages of versions, of which `held` is under a legal hold and perhaps retained too.
fn locked_bucket(is_retained: bool) -> Arc<Aws> {
    let (mut is_on_hold, mut is_empty) = (true, false);
    let page = |list: &str, key: &str, next: Option<&str>| {
        let items = json!([{"Key": key, "VersionId": "1"}]);
        Ok(json!({"EncodingType": "url", list: items, "IsTruncated": next.is_some(), "NextKeyMarker": next}))
    };
    Aws::answering(move |operation, input| match (operation, input["KeyMarker"].as_str()) {
        ("DeleteBucket", _) if !is_empty => Err(("BucketNotEmpty", "")),
        ("HeadBucket", _) if is_empty => Err(("NotFound", "")),
        ("ListObjectVersions", None) => page("DeleteMarkers", "a+b%01", Some("a+b%01")),
        ("ListObjectVersions", Some("a b\u{1}")) => page("Versions", "held", None),
        ("DeleteObjects", _) => Ok(json!({"Errors": input["Delete"]["Objects"]})),
        ("DeleteObject", _) if input["Key"] == "held" => {
            is_empty = !is_on_hold && !is_retained;
            if is_empty { Ok(json!({})) } else { Err(("AccessDenied", "")) }
        }
        ("PutObjectLegalHold", _) => {
            is_on_hold = false;
            Ok(json!({}))
        }
        _ => Ok(json!({})),
    })
}

#[tokio::test(start_paused = true)]
async fn force_destroy_deletes_every_version_and_lifts_holds() {
    let aws = locked_bucket(false);
    let mut bucket = stored(json!({"force_destroy": true, "object_lock_enabled": true}));
    Provider::new(&aws).apply(&mut bucket, &Json::Null).await;
    assert!(bucket.state.is_null(), "{}", bucket.errors());
    let first =
        json!({"Bucket": "data", "Key": "a b\u{1}", "VersionId": "1", "BypassGovernanceRetention": true});
    assert_eq!(aws.inputs("DeleteObject")[0], first);
}

#[tokio::test(start_paused = true)]
async fn a_version_that_cannot_be_deleted_is_named() {
    let mut bucket = stored(json!({"force_destroy": true, "object_lock_enabled": true}));
    Provider::new(&locked_bucket(true)).apply(&mut bucket, &Json::Null).await;
    assert!(!bucket.state.is_null() && bucket.errors().contains("\"held\""), "{}", bucket.errors());
}

#[tokio::test(start_paused = true)]
async fn without_force_destroy_no_object_is_touched() {
    let (aws, mut bucket) = (locked_bucket(false), stored(json!({})));
    Provider::new(&aws).apply(&mut bucket, &Json::Null).await;
    assert!(!bucket.state.is_null() && bucket.errors().contains("force_destroy"));
    assert!(aws.calls("ListObjectVersions").is_empty());
}

#[test]
fn a_lifecycle_configuration_of_version_0_loses_its_zeros() {
    let filter = json!({"prefix": "", "object_size_greater_than": "10", "object_size_less_than": ""});
    let stored = json!({"rule": [{
        "filter": [filter],
        "expiration": [{"date": "", "days": 9, "expired_object_delete_marker": false}],
        "transition": [{"date": "2030-01-02T00:00:00Z", "days": 0, "storage_class": "GLACIER"}],
        "noncurrent_version_expiration": [{"newer_noncurrent_versions": "", "noncurrent_days": 3}],
    }]});
    let ty = Object::new("aws_s3_bucket_lifecycle_configuration").ty;
    let state =
        engine::upgrade_state(ty.schema, Some(ty), 0, &RawState::Json(stored.to_string().into())).unwrap();
    let rule = state.get("rule");
    assert_eq!((rule.at("filter.object_size_greater_than").int(), rule.at("expiration.days").int()), (10, 9));
    for path in [
        "filter.prefix",
        "filter.object_size_less_than",
        "expiration.date",
        "transition.days",
        "noncurrent_version_expiration.newer_noncurrent_versions",
    ] {
        assert!(rule.at(path).is_null(), "{path}");
    }
}
