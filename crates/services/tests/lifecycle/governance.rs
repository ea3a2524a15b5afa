//! Accounts, trails, schemas and state machines, where the emulator cannot show what happens.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

const ACCOUNT: &str = "aws_organizations_account";
const TRAIL: &str = "arn:aws:cloudtrail:eu-west-1:111111111111:trail/audit";

fn account() -> Json {
    json!({"name": "shop", "email": "shop@example.com"})
}

#[tokio::test(start_paused = true)]
async fn an_account_that_is_made_after_an_interrupt_is_stored() {
    let aws = Aws::new();
    let provider = Provider::new(&aws);
    let (stop, mut polls) = (provider.stop.clone(), 0);
    aws.script(move |call, _| {
        polls += usize::from(call.operation == "DescribeCreateAccountStatus");
        if call.operation == "CreateAccount" {
            stop.cancel();
        }
        let state = if polls < 3 { "IN_PROGRESS" } else { "SUCCEEDED" };
        let status = json!({"Id": "car-1", "State": state, "AccountId": "210987654321"});
        Ok(aws_client::Reply { output: json!({"CreateAccountStatus": status}), after_lost_reply: false })
    });
    let created = provider.create(ACCOUNT, &account()).await;
    assert!(created.errors().contains("interrupted"), "{}", created.errors());
    assert_eq!(created.text("id"), "210987654321");
}

#[tokio::test(start_paused = true)]
async fn a_refused_account_gives_the_reason() {
    let status = json!({"Id": "car-1", "State": "FAILED", "FailureReason": "ACCOUNT_LIMIT_EXCEEDED"});
    let aws = Aws::answering(move |_, _| Ok(json!({"CreateAccountStatus": status})));
    let created = Provider::new(&aws).create(ACCOUNT, &account()).await;
    assert!(created.errors().contains("ACCOUNT_LIMIT_EXCEEDED"), "{}", created.errors());
    assert!(created.state.is_null());
}

fn trail_with_selectors() -> Object {
    let selectors = json!([{"read_write_type": "ReadOnly", "include_management_events": true}]);
    let insights = json!([{"insight_type": "ApiCallRateInsight"}]);
    let state = json!({
        "id": TRAIL, "arn": TRAIL, "name": "audit", "s3_bucket_name": "logs", "enable_logging": true,
        "include_global_service_events": true, "event_selector": selectors, "insight_selector": insights,
    });
    Object::holding("aws_cloudtrail", state)
}

fn plain_trail() -> Arc<Aws> {
    let trail = json!({"TrailARN": TRAIL, "Name": "audit", "S3BucketName": "logs", "IncludeGlobalServiceEvents": true});
    Aws::answering(move |_, _| Ok(json!({"trailList": [trail], "IsLogging": true})))
}

#[tokio::test(start_paused = true)]
async fn selectors_that_were_removed_by_hand_are_drift() {
    let mut trail = trail_with_selectors();
    Provider::new(&plain_trail()).refresh(&mut trail).await;
    assert!(trail.state.get("event_selector").is_zero() && trail.state.get("insight_selector").is_zero());
}

#[tokio::test(start_paused = true)]
async fn removing_the_selectors_puts_the_default_back() {
    let (aws, mut trail) = (plain_trail(), trail_with_selectors());
    Provider::new(&aws).apply(&mut trail, &json!({"name": "audit", "s3_bucket_name": "logs"})).await;
    assert_eq!(trail.diagnostics, []);
    let default = json!([{"ReadWriteType": "All", "IncludeManagementEvents": true}]);
    assert_eq!(aws.inputs("PutEventSelectors")[0]["EventSelectors"], default);
    assert_eq!(aws.inputs("PutInsightSelectors")[0]["InsightSelectors"], json!([]));
}

#[tokio::test(start_paused = true)]
async fn an_invalid_definition_fails_the_plan() {
    let fault =
        json!({"code": "MISSING_TRANSITION_TARGET", "location": "/StartAt", "message": "Missing: Go"});
    let aws = Aws::answering(move |_, _| Ok(json!({"result": "FAIL", "diagnostics": [fault]})));
    let config = json!({"definition": r#"{"StartAt":"Go"}"#, "role_arn": "arn:aws:iam::111111111111:role/a"});
    let created = Provider::new(&aws).create("aws_sfn_state_machine", &config).await;
    assert!(created.errors().contains("at /StartAt: Missing: Go"), "{}", created.errors());
    assert_eq!(aws.call_count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_change_that_no_call_can_make_fails_and_keeps_the_state() {
    let arn = "arn:aws:glue:eu-west-1:111111111111:schema/shop/order";
    let mut config = json!({"schema_name": "order", "data_format": "AVRO", "compatibility": "NONE", "schema_definition": "{}"});
    let mut state = config.clone();
    (state["id"], state["arn"], config["data_format"]) = (arn.into(), arn.into(), "JSON".into());
    let (aws, mut schema) = (Aws::new(), Object::holding("aws_glue_schema", state));
    Provider::new(&aws).apply(&mut schema, &config).await;
    assert!(schema.errors().contains("AWS cannot change data_format"), "{}", schema.errors());
    assert_eq!((schema.text("data_format"), aws.call_count()), ("AVRO", 0));
}
