//! How few calls signing in takes, and the errors for a block that cannot work.

use aws_client::wire::Request;
use serde_json::json;

use super::{SIGNED_IN, connect};

fn signer(request: &Request) -> String {
    let authorization = request.headers().get("authorization").map_or("", |value| value.to_str().unwrap());
    authorization.split(['=', '/']).nth(1).unwrap_or_default().to_owned()
}

#[tokio::test]
async fn each_step_takes_one_call_signed_with_the_step_before() {
    let web_identity = json!([{ "role_arn": "a", "web_identity_token": "jwt" }]);
    let cases: [(_, &[&str]); 5] = [
        (json!({ "skip_credentials_validation": true, "skip_requesting_account_id": true }), &[]),
        (json!({ "skip_credentials_validation": true }), &["ENV"]),
        (json!({ "allowed_account_ids": ["111111111111"] }), &["ENV"]),
        (
            json!({ "assume_role": [{ "role_arn": "a" }, { "role_arn": "b" }] }),
            &["ENV", "SESSION1", "SESSION2"],
        ),
        (json!({ "assume_role_with_web_identity": web_identity }), &["", "SESSION1"]),
    ];
    for (block, signers) in cases {
        let attempt = connect(&block, SIGNED_IN).await;
        assert_eq!(attempt.connection.err(), None);
        assert_eq!(attempt.aws.each(signer), signers, "{block}");
    }
}

#[tokio::test]
async fn each_mistake_has_its_error() {
    let cases = [
        (json!({}), &SIGNED_IN[..2], "No AWS region"),
        (json!({}), &SIGNED_IN[2..], "No valid AWS credentials"),
        (json!({ "region": "eu-wset-1" }), SIGNED_IN, "Invalid AWS region"),
        (json!({ "profile": "absent" }), SIGNED_IN, "Cannot load the AWS profile"),
        (json!({ "access_key": "BLOCK" }), SIGNED_IN, "Incomplete AWS credentials"),
        (json!({ "endpoints": [{ "ec2": "localhost:1" }] }), SIGNED_IN, "Invalid endpoints"),
        (json!({ "max_retries": -1 }), SIGNED_IN, "Invalid max_retries"),
        (json!({ "user_agent": ["a\nb"] }), SIGNED_IN, "Invalid user_agent"),
        (json!({ "skip_metadata_api_check": "maybe" }), SIGNED_IN, "Invalid skip_metadata_api_check"),
        (
            json!({ "assume_role": [{ "role_arn": "a", "duration": "13h" }] }),
            SIGNED_IN,
            "Invalid assume_role",
        ),
    ];
    for (block, variables, summary) in cases {
        assert_eq!(connect(&block, variables).await.connection.err().unwrap().summary, summary);
    }
}
