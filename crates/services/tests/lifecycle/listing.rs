//! What the emulator cannot show of `terraform query`: denials, objects that vanish, and Ctrl-C.

use std::sync::Arc;

use aws_client::{Error, Reply};
use serde_json::json;
use tfplugin::{ListRequest, ListResponse, Value};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

const LIFECYCLE: &str = "aws_s3_bucket_lifecycle_configuration";

/// Each bucket's name says how S3 answers for it.
fn buckets(names: &'static [&'static str]) -> Arc<Aws> {
    let aws = Aws::new();
    aws.script(|call, _| {
        let output = match (call.operation, call.input["Bucket"].as_str()) {
            ("ListBuckets", _) => {
                json!({"Buckets": names.iter().map(|name| json!({"Name": name})).collect::<Vec<_>>()})
            }
            (_, Some("denied")) => return Err(Error::refused(call, "AccessDenied", "")),
            (_, Some("bare")) => return Err(Error::refused(call, "NoSuchLifecycleConfiguration", "")),
            _ => json!({"Rules": [{"ID": "all", "Status": "Enabled"}]}),
        };
        Ok(Reply { output, after_lost_reply: false })
    });
    aws
}

async fn list(provider: &Provider, type_name: &str, limit: usize) -> ListResponse {
    let request =
        ListRequest { config: json!({"region": "us-east-2"}).into(), limit, ..ListRequest::default() };
    provider.session.list(Object::new(type_name).ty, &request).await
}

fn names(response: &ListResponse) -> Vec<&str> {
    response.objects.iter().map(|object| object.identity.get("bucket").text()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_list_reads_nothing_that_was_not_asked_for() {
    let aws = buckets(&["one", "denied"]);
    let found = list(&Provider::new(&aws), "aws_s3_bucket", 100).await;
    assert_eq!((names(&found), aws.call_count()), (vec!["one", "denied"], 1));
    assert_eq!(aws.inputs("ListBuckets")[0]["BucketRegion"], "us-east-2");
    assert_eq!(
        (found.objects[0].identity.get("region").text(), &found.objects[0].state),
        ("us-east-2", &Value::Null)
    );
}

#[tokio::test(start_paused = true)]
async fn a_parent_without_the_object_is_passed_over_and_a_denial_is_told() {
    let aws = buckets(&["bare", "one", "denied", "bare", "two", "three"]);
    let found = list(&Provider::new(&aws), LIFECYCLE, 2).await;
    assert_eq!(names(&found), ["one", "two"]);
    let [warning] = &found.diagnostics[..] else { panic!("{:?}", found.diagnostics) };
    assert!(
        !warning.is_error() && warning.summary.contains("(denied)") && warning.detail.contains("left out")
    );
}

#[tokio::test(start_paused = true)]
async fn a_denied_or_interrupted_list_is_an_error_and_not_empty() {
    let aws = Aws::new();
    aws.refuse("ListBuckets", "AccessDenied", "no");
    let denied = list(&Provider::new(&aws), LIFECYCLE, 100).await;
    assert!(denied.diagnostics[0].is_error() && denied.diagnostics[0].detail.contains("AccessDenied"));

    let provider = Provider::new(&aws);
    let stop = provider.stop.clone();
    aws.script(move |call, _| {
        if call.operation != "ListBuckets" {
            stop.cancel();
        }
        Ok(Reply { output: json!({"Buckets": [{"Name": "one"}, {"Name": "two"}]}), after_lost_reply: false })
    });
    let interrupted = list(&provider, LIFECYCLE, 100).await;
    assert!(interrupted.objects.is_empty() && interrupted.diagnostics[0].detail.contains("interrupted"));
}
