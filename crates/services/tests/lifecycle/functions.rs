//! A function's code is planned again if Lambda does not run it, and its interfaces block nothing for good.

use std::sync::Arc;

use aws_client::Reply;
use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

fn config(hash: &str) -> Json {
    json!({
        "function_name": "app",
        "role": "arn:aws:iam::111111111111:role/app",
        "package_type": "Image",
        "image_uri": "app:latest",
        "source_code_hash": hash,
        "publish": true,
    })
}

/// Describes one function whatever is asked, with `failure` in the reply of the operation `failing`.
fn answer(aws: &Aws, failing: &'static str, failure: Json) {
    aws.script(move |call, _| {
        let mut function = json!({
            "FunctionArn": "arn:aws:lambda:eu-west-1:111111111111:function:app",
            "Role": "arn:aws:iam::111111111111:role/app",
            "PackageType": "Image",
            "MemorySize": 128,
            "Timeout": 3,
            "State": "Active",
            "Version": "1",
        });
        for (member, value) in failure.as_object().into_iter().flatten().filter(|_| call.operation == failing)
        {
            function[member] = value.clone();
        }
        let output = match call.operation {
            "GetFunction" => json!({"Configuration": function, "Code": {"ImageUri": "app:latest"}}),
            "ListVersionsByFunction" => json!({"Versions": [function]}),
            _ => function,
        };
        Ok(Reply { output, after_lost_reply: false })
    });
}

/// Returns the errors of an update that meets the failure, having checked that a later apply publishes.
async fn fail_and_recover(failing: &'static str, failure: Json) -> (Arc<Aws>, String) {
    let aws = Aws::new();
    answer(&aws, "", Json::Null);
    let mut object = Provider::new(&aws).create("aws_lambda_function", &config("old")).await;
    answer(&aws, failing, failure);
    Provider::new(&aws).apply(&mut object, &config("new")).await;
    let (errors, published) = (object.errors(), aws.calls("PublishVersion").len());

    answer(&aws, "", Json::Null);
    Provider::new(&aws).refresh(&mut object).await;
    Provider::new(&aws).apply(&mut object, &config("new")).await;
    assert_eq!((object.errors().as_str(), aws.calls("PublishVersion").len()), ("", published + 1));
    assert_eq!(Provider::new(&aws).plan(&object, &config("new")).await.state, object.state);
    (aws, errors)
}

#[tokio::test(start_paused = true)]
async fn code_that_failed_is_sent_again() {
    let failure = json!({"LastUpdateStatus": "Failed", "LastUpdateStatusReason": "No such image"});
    let (aws, errors) = fail_and_recover("GetFunction", failure).await;
    assert!(errors.contains("No such image"), "{errors}");
    assert_eq!(aws.calls("UpdateFunctionCode").len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_version_that_failed_is_published_again() {
    let failure = json!({"State": "Failed", "StateReason": "The snapshot failed"});
    let (aws, errors) = fail_and_recover("GetFunctionConfiguration", failure).await;
    assert!(errors.contains("The snapshot failed"), "{errors}");
    assert_eq!(aws.calls("UpdateFunctionCode").len(), 1);
}

#[tokio::test(start_paused = true)]
async fn an_environment_that_never_reads_back_is_not_shown() {
    let aws = Aws::new();
    answer(&aws, "", Json::Null);
    let mut object = Provider::new(&aws).create("aws_lambda_function", &config("old")).await;
    let mut changed = config("old");
    changed["environment"] = json!([{"variables": {"TOKEN": "plum-42"}}]);
    Provider::new(&aws).apply(&mut object, &changed).await;
    assert!(object.warnings().contains("environment: wrote (sensitive value)"), "{}", object.warnings());
}

#[tokio::test(start_paused = true)]
async fn an_archive_that_lambda_would_not_take_is_never_sent() {
    let archive = concat!(env!("CARGO_TARGET_TMPDIR"), "/sparse.zip");
    std::fs::File::create(archive).unwrap().set_len(2 << 30).unwrap();
    let aws = Aws::new();
    let config = json!({"layer_name": "tools", "filename": archive});
    let created = Provider::new(&aws).create("aws_lambda_layer_version", &config).await;
    assert!(created.errors().contains("at most 50 MB"), "{}", created.errors());
    assert_eq!(aws.call_count(), 0);
}

async fn refreshed_with(object: &Object, aws: &Arc<Aws>, held: Json) -> Object {
    let mut object = object.clone();
    answer(aws, "GetFunction", held);
    Provider::new(aws).refresh(&mut object).await;
    object
}

#[tokio::test(start_paused = true)]
async fn code_that_was_changed_by_hand_is_sent_again() {
    let aws = Aws::new();
    answer(&aws, "GetFunction", json!({"CodeSha256": "ours"}));
    let object = Provider::new(&aws).create("aws_lambda_function", &config("any text")).await;
    let untouched = refreshed_with(&object, &aws, json!({"CodeSha256": "ours"})).await;
    assert_eq!(Provider::new(&aws).plan(&untouched, &config("any text")).await.state, untouched.state);

    let edited = refreshed_with(&object, &aws, json!({"CodeSha256": "theirs"})).await;
    let mut edited = refreshed_with(&edited, &aws, json!({"CodeSha256": "theirs"})).await;
    answer(&aws, "GetFunction", json!({"CodeSha256": "ours"}));
    Provider::new(&aws).apply(&mut edited, &config("any text")).await;
    assert_eq!((edited.text("source_code_hash"), aws.calls("UpdateFunctionCode").len()), ("any text", 1));
}

#[tokio::test(start_paused = true)]
async fn code_that_no_hash_pins_or_that_failed_is_no_drift() {
    let aws = Aws::new();
    answer(&aws, "GetFunction", json!({"CodeSha256": "ours"}));
    let unpinned = Provider::new(&aws).create("aws_lambda_function", &config("")).await;
    let pinned = Provider::new(&aws).create("aws_lambda_function", &config("old")).await;
    assert_eq!(
        refreshed_with(&unpinned, &aws, json!({"CodeSha256": "new"})).await.text("source_code_hash"),
        ""
    );
    let failed = json!({"CodeSha256": "new", "LastUpdateStatus": "Failed"});
    assert_eq!(refreshed_with(&pinned, &aws, failed).await.text("source_code_hash"), "old");
}

#[tokio::test(start_paused = true)]
async fn a_subnet_or_a_group_outlasts_the_interfaces_of_a_function() {
    for (name, id) in [("aws_subnet", "subnet-1"), ("aws_security_group", "sg-1")] {
        // Longer than the timeout of either.
        let released = tokio::time::Instant::now() + engine::minutes(30);
        let mut is_there = true;
        let aws = Aws::answering(move |operation, _| {
            let status = if tokio::time::Instant::now() < released { "in-use" } else { "available" };
            is_there &= operation != "DeleteNetworkInterface";
            match operation {
                "DeleteSubnet" | "DeleteSecurityGroup" if is_there => Err(("DependencyViolation", "in use")),
                _ if is_there => {
                    Ok(json!({"NetworkInterfaces": [{"NetworkInterfaceId": "eni-1", "Status": status}]}))
                }
                _ => Ok(json!({})),
            }
        });
        let mut object = Object::holding(name, json!({"id": id}));
        Provider::new(&aws).apply(&mut object, &Json::Null).await;
        assert_eq!((object.errors().as_str(), object.state.is_null()), ("", true));
        assert_eq!(aws.inputs("DeleteNetworkInterface"), [json!({"NetworkInterfaceId": "eni-1"})]);
    }
}
