//! What the emulator cannot show of S3's objects: uploads that fail midway, and which versions a delete takes.

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

const OBJECT: &str = "aws_s3_object";

#[tokio::test(start_paused = true)]
async fn a_delete_takes_every_version_of_its_own_key_and_no_other() {
    let aws = Aws::answering(|_, _| {
        let versions =
            [("a", "1"), ("a", "2"), ("a.txt", "3")].map(|(key, id)| json!({"Key": key, "VersionId": id}));
        Ok(json!({"Versions": versions, "IsTruncated": true, "NextKeyMarker": "a.txt"}))
    });
    let mut object =
        Object::holding(OBJECT, json!({"id": "b/a", "bucket": "b", "key": "/a", "version_id": "2"}));
    Provider::new(&aws).apply(&mut object, &Json::Null).await;
    let deleted: Vec<Json> =
        aws.inputs("DeleteObjects").iter().map(|it| it["Delete"]["Objects"].clone()).collect();
    assert_eq!(deleted, [json!([{"Key": "a", "VersionId": "1"}, {"Key": "a", "VersionId": "2"}])]);
    assert!(object.state.is_null());
}

#[tokio::test(start_paused = true)]
async fn an_upload_that_is_interrupted_leaves_no_parts() {
    let aws = Aws::new();
    let provider = Provider::new(&aws);
    let stop = provider.stop.clone();
    aws.script(move |call, _| {
        if call.operation == "UploadPart" {
            stop.cancel();
        }
        Ok(aws_client::Reply { output: json!({"UploadId": "u"}), after_lost_reply: false })
    });
    let object =
        provider.create(OBJECT, &json!({"bucket": "b", "key": "a", "content": "x".repeat(9 << 20)})).await;
    assert!(object.state.is_null() && object.errors().contains("interrupted"), "{}", object.errors());
    assert_eq!(aws.inputs("AbortMultipartUpload"), [json!({"Bucket": "b", "Key": "a", "UploadId": "u"})]);
}

#[tokio::test(start_paused = true)]
async fn a_source_that_is_missing_is_named_before_any_call() {
    let aws = Aws::answering(|_, _| Ok(json!({})));
    let object =
        Provider::new(&aws).create(OBJECT, &json!({"bucket": "b", "key": "a", "source": "no/such"})).await;
    assert!(object.errors().contains("Cannot read the source no/such"), "{}", object.errors());
    assert_eq!(aws.call_count(), 0);
}
