//! The hosts that AWS documents for each partition and switch, and the regions that their calls are signed for.

use aws_client::wire::Request;
use aws_client::{Api, Call};
use serde_json::{Value as Json, json};

use super::{SIGNED_IN, connect};

fn host_and_scope(request: &Request) -> String {
    let authorization = request.headers()["authorization"].to_str().unwrap();
    format!("{} {}", request.uri().host().unwrap(), authorization.split('/').nth(2).unwrap())
}

/// For STS, IAM, Route 53 and S3.
async fn addresses(block: Json) -> Vec<String> {
    let attempt = connect(&block, SIGNED_IN).await;
    let connection = attempt.connection.unwrap();
    let calls = [
        ("iam", "ListRoles", json!({})),
        ("route53", "ListHostedZones", json!({})),
        ("s3", "HeadBucket", json!({ "Bucket": "pail" })),
    ];
    for (service, operation, input) in calls {
        let call = Call { service, region: connection.region.clone(), operation, input };
        connection.client.call(&call).await.ok();
    }
    let mut addresses = attempt.aws.each(host_and_scope);
    addresses.dedup();
    addresses
}

#[tokio::test(start_paused = true)]
async fn china() {
    let expected = [
        "sts.cn-northwest-1.amazonaws.com.cn cn-northwest-1",
        "iam.cn-north-1.amazonaws.com.cn cn-north-1",
        "route53.amazonaws.com.cn cn-northwest-1",
        "pail.s3.cn-northwest-1.amazonaws.com.cn cn-northwest-1",
    ];
    assert_eq!(addresses(json!({ "region": "cn-northwest-1" })).await, expected);
}

#[tokio::test(start_paused = true)]
async fn govcloud_with_fips() {
    let expected = [
        "sts.us-gov-east-1.amazonaws.com us-gov-east-1",
        "iam.us-gov.amazonaws.com us-gov-west-1",
        "route53.us-gov.amazonaws.com us-gov-west-1",
        "pail.s3-fips.us-gov-east-1.amazonaws.com us-gov-east-1",
    ];
    assert_eq!(addresses(json!({ "region": "us-gov-east-1", "use_fips_endpoint": true })).await, expected);
}

#[tokio::test(start_paused = true)]
async fn us_east_1_with_and_without_fips() {
    let plain = [
        "sts.us-east-1.amazonaws.com us-east-1",
        "iam.amazonaws.com us-east-1",
        "route53.amazonaws.com us-east-1",
        "pail.s3.amazonaws.com us-east-1",
    ];
    assert_eq!(addresses(json!({ "region": "us-east-1" })).await, plain);
    let fips = [
        "sts-fips.us-east-1.amazonaws.com us-east-1",
        "iam-fips.amazonaws.com us-east-1",
        "route53-fips.amazonaws.com us-east-1",
        "pail.s3-fips.us-east-1.amazonaws.com us-east-1",
    ];
    assert_eq!(addresses(json!({ "region": "us-east-1", "use_fips_endpoint": true })).await, fips);
}
