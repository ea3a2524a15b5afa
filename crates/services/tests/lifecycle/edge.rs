//! What the emulator cannot show of CloudFront and API Gateway: slow deployments, refusals, and wiped settings.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

/// A distribution that takes three reads to deploy each change, and whose first update meets another's.
fn slow_cloudfront() -> Arc<Aws> {
    let (mut enabled, mut reads_left, mut version) = (true, 0_u8, 1);
    Aws::answering(move |operation, input| match operation {
        "GetDistribution" => {
            reads_left = reads_left.saturating_sub(1);
            let status = if reads_left == 0 { "Deployed" } else { "InProgress" };
            let config = json!({"Enabled": enabled, "ConnectionMode": "direct"});
            Ok(
                json!({"ETag": version.to_string(), "Distribution": {"Status": status, "DistributionConfig": config}}),
            )
        }
        "UpdateDistribution" if version == 1 => {
            version += 1;
            Err(("PreconditionFailed", "The version is not the present one"))
        }
        "UpdateDistribution" => {
            (enabled, reads_left, version) = (input["DistributionConfig"]["Enabled"] == true, 3, version + 1);
            Ok(json!({}))
        }
        "DeleteDistribution" if enabled || reads_left > 0 => Err(("AccessDenied", "Too early")),
        _ => Ok(json!({})),
    })
}

async fn destroy_distribution(retain: bool) -> Arc<Aws> {
    let aws = slow_cloudfront();
    let state = json!({"id": "E1", "enabled": true, "etag": "0", "retain_on_delete": retain});
    let mut distribution = Object::holding("aws_cloudfront_distribution", state);
    Provider::new(&aws).apply(&mut distribution, &Json::Null).await;
    assert_eq!(distribution.errors(), "");
    assert!(distribution.state.is_null());
    aws
}

#[tokio::test(start_paused = true)]
async fn a_distribution_is_deleted_once_its_disabling_is_deployed() {
    let aws = destroy_distribution(false).await;
    let config = json!({"Enabled": false, "ConnectionMode": "direct"});
    assert_eq!(
        aws.inputs("UpdateDistribution")[1],
        json!({"Id": "E1", "IfMatch": "2", "DistributionConfig": config})
    );
    assert_eq!(aws.inputs("DeleteDistribution"), [json!({"Id": "E1", "IfMatch": "3"})]);
}

#[tokio::test(start_paused = true)]
async fn a_retained_distribution_is_only_disabled() {
    let aws = destroy_distribution(true).await;
    assert_eq!(aws.inputs("UpdateDistribution").len(), 2);
    assert!(aws.inputs("DeleteDistribution").is_empty());
}

#[tokio::test(start_paused = true)]
async fn code_that_was_not_published_is_planned_again() {
    let aws = Aws::answering(|operation, _| match operation {
        "PublishFunction" => Err(("InvalidArgument", "The code has a fault")),
        _ => Ok(json!({"ETag": "1"})),
    });
    let config = json!({"name": "edge", "runtime": "cloudfront-js-2.0", "code": "new"});
    let state =
        json!({"id": "edge", "name": "edge", "runtime": "cloudfront-js-2.0", "code": "old", "publish": true});
    let (provider, mut function) = (Provider::new(&aws), Object::holding("aws_cloudfront_function", state));
    provider.apply(&mut function, &config).await;
    assert!(function.errors().contains("The code has a fault"));
    assert_ne!(provider.plan(&function, &config).await.state.get("publish"), function.state.get("publish"));
}

/// The patches that follow a new document, which leaves the API with `policy`.
async fn patches_after_import(policy: &'static str) -> Vec<Json> {
    let aws = Aws::answering(move |operation, _| {
        let held = if operation == "PutRestApi" { policy } else { r#"{\"Id\":\"other\"}"# };
        Ok(json!({"id": "a1", "name": "shop", "policy": held}))
    });
    let state = json!({"id": "a1", "name": "shop", "body": "old", "put_rest_api_mode": "overwrite"});
    let mut api = Object::holding("aws_api_gateway_rest_api", state);
    Provider::new(&aws).apply(&mut api, &json!({"name": "shop", "body": "new"})).await;
    assert_eq!(api.errors(), "");
    aws.inputs("UpdateRestApi").into_iter().map(|mut input| input["patchOperations"].take()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_document_may_set_the_policy_but_never_wipes_it() {
    let restore = json!([{"op": "replace", "path": "/policy", "value": r#"{"Id":"other"}"#}]);
    assert_eq!(patches_after_import("").await, [restore]);
    assert!(patches_after_import(r#"{\"Id\":\"own\"}"#).await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_plans_stage_stays_in_it_while_limits_are_lifted() {
    let aws = Aws::answering(|_, _| {
        Ok(json!({"id": "p1", "name": "trial", "apiStages": [{"apiId": "a1", "stage": "live"}]}))
    });
    let throttle = json!([{"path": "/pets/GET", "burst_limit": 2, "rate_limit": 1}]);
    let state = json!({
        "id": "p1",
        "name": "trial",
        "api_stages": [{"api_id": "a1", "stage": "live", "throttle": throttle}],
        "quota_settings": [{"limit": 10, "offset": 0, "period": "DAY"}],
    });
    let config = json!({"name": "trial", "api_stages": [{"api_id": "a1", "stage": "live"}]});
    Provider::new(&aws).apply(&mut Object::holding("aws_api_gateway_usage_plan", state), &config).await;
    let removals =
        ["/apiStages/a1:live/throttle//pets/GET", "/quota"].map(|path| json!({"op": "remove", "path": path}));
    assert_eq!(aws.inputs("UpdateUsagePlan")[0]["patchOperations"], json!(removals));
}
