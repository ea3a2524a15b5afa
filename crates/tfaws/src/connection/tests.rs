//! Provider blocks and environments, against a scripted STS.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use aws_client::transport::{Transport, TransportError};
use aws_client::wire::{Request, Response};
use aws_client::{Environment, RetryMode, model};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::{Connection, Options, connect_over, settings};

type Variables<'a> = &'a [(&'a str, &'a str)];

const SIGNED_IN: Variables =
    &[("AWS_ACCESS_KEY_ID", "ENV"), ("AWS_SECRET_ACCESS_KEY", "secret"), ("AWS_REGION", "eu-west-1")];

/// Grants every role, with the key `SESSION<n>` for the nth request.
#[derive(Default)]
struct Sts(Mutex<Vec<Request>>);

#[async_trait]
impl Transport for Sts {
    async fn send(&self, request: Request, _: Duration) -> Result<Response, TransportError> {
        let mut requests = self.0.lock().unwrap();
        let action = str::from_utf8(request.body()).unwrap().split(['=', '&']).nth(1).unwrap().to_owned();
        requests.push(request);
        let result = format!(
            "<Account>111111111111</Account><Arn>arn:aws:iam::111111111111:root</Arn><Credentials>\
             <AccessKeyId>SESSION{}</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>\
             <SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>",
            requests.len()
        );
        let body = format!("<{action}Response><{action}Result>{result}</{action}Result></{action}Response>");
        Ok(Response::new(body.into()))
    }
}

impl Sts {
    /// The access key that signed each request.
    fn signers(&self) -> Vec<String> {
        let signer = |request: &Request| {
            let authorization = request.headers().get("authorization")?.to_str().ok()?;
            authorization.split(['=', '/']).nth(1).map(str::to_owned)
        };
        self.0.lock().unwrap().iter().map(|request| signer(request).unwrap_or_default()).collect()
    }

    fn body(&self, index: usize) -> String {
        String::from_utf8_lossy(self.0.lock().unwrap()[index].body()).into_owned()
    }
}

/// Gathers options in a home folder that holds only this shared config file.
async fn options<'a>(
    block: &'a Value,
    variables: Variables<'_>,
    config: &str,
) -> Result<Options<'a>, Diagnostic> {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("config"), config).unwrap();
    let fixed = [
        ("HOME", home.path().to_str().unwrap()),
        ("AWS_CONFIG_FILE", "~/config"),
        ("AWS_EC2_METADATA_DISABLED", "true"),
    ];
    Options::gather(block, fixed.iter().chain(variables).copied().collect::<Environment>())
}

async fn connect(block: Json, variables: Variables<'_>) -> (Result<Connection, Diagnostic>, Arc<Sts>) {
    let (block, sts) = (Value::from(block), Arc::new(Sts::default()));
    let connection = match options(&block, variables, "[default]\n").await {
        Ok(options) => connect_over(&options, "1.15.5", sts.clone()).await,
        Err(error) => Err(error),
    };
    (connection, sts)
}

#[tokio::test]
async fn one_call_names_the_account() {
    let (connection, sts) = connect(json!({ "allowed_account_ids": ["111111111111"] }), SIGNED_IN).await;
    let connection = connection.unwrap();
    assert_eq!(connection.region, "eu-west-1");
    assert_eq!(connection.account.as_deref(), Some("111111111111"));
    assert_eq!(sts.signers(), ["ENV"]);
}

#[tokio::test]
async fn the_skip_flags_make_no_call() {
    let block = json!({
        "region": "cn-future-1",
        "skip_region_validation": true,
        "skip_credentials_validation": true,
        "skip_requesting_account_id": true,
    });
    let (connection, sts) = connect(block, SIGNED_IN).await;
    let connection = connection.unwrap();
    assert_eq!(connection.account, None);
    assert!(sts.signers().is_empty());
}

#[tokio::test]
async fn each_role_is_assumed_with_the_session_before() {
    let last =
        json!({ "role_arn": "b", "duration": "1h30m", "source_identity": "me", "tags": { "Team": "web" } });
    let block =
        json!({ "access_key": "BLOCK", "secret_key": "secret", "assume_role": [{ "role_arn": "a" }, last] });
    let (_, sts) = connect(block, SIGNED_IN).await;
    assert_eq!(sts.signers(), ["BLOCK", "SESSION1", "SESSION2"]);
    for pair in ["RoleArn=b", "DurationSeconds=5400", "SourceIdentity=me", "Tags.member.1.Value=web"] {
        assert!(sts.body(1).contains(pair), "{pair}");
    }
}

#[tokio::test]
async fn a_web_identity_outranks_keys_and_a_lone_empty_role_is_skipped() {
    let block = json!({
        "assume_role_with_web_identity": [{ "role_arn": "a", "web_identity_token": "jwt" }],
        "assume_role": [{ "role_arn": "" }],
    });
    assert_eq!(connect(block, SIGNED_IN).await.1.signers(), ["", "SESSION1"]);
}

#[tokio::test]
async fn each_mistake_has_its_error() {
    let cases = [
        (json!({}), &SIGNED_IN[..2], "No AWS region"),
        (json!({}), &SIGNED_IN[2..], "No valid AWS credentials"),
        (json!({ "region": "eu-wset-1" }), SIGNED_IN, "Invalid AWS region"),
        (json!({ "profile": "absent" }), SIGNED_IN, "Cannot load the AWS profile"),
        (json!({ "access_key": "BLOCK" }), SIGNED_IN, "Incomplete AWS credentials"),
        (json!({ "allowed_account_ids": ["222222222222"] }), SIGNED_IN, "AWS account ID not allowed"),
        (json!({ "forbidden_account_ids": ["111111111111"] }), SIGNED_IN, "AWS account ID not allowed"),
        (json!({ "endpoints": [{ "ec2": "localhost:1" }] }), SIGNED_IN, "Invalid endpoints"),
        (json!({ "retry_mode": "eager" }), SIGNED_IN, "Invalid retry_mode"),
        (json!({ "max_retries": -1 }), SIGNED_IN, "Invalid max_retries"),
        (json!({ "assume_role": [{ "role_arn": "a" }, {}] }), SIGNED_IN, "Invalid assume_role"),
        (
            json!({ "tag_policy_compliance": "error" }),
            SIGNED_IN,
            "tfaws does not support tag_policy_compliance yet",
        ),
    ];
    for (block, variables, summary) in cases {
        assert_eq!(connect(block, variables).await.0.err().unwrap().summary, summary);
    }
}

#[tokio::test]
async fn the_block_outranks_the_environment_which_outranks_the_profile() {
    let block = Value::from(json!({ "max_retries": 2, "user_agent": ["module/1"] }));
    let variables =
        [("AWS_MAX_ATTEMPTS", "9"), ("AWS_RETRY_MODE", "adaptive"), ("TF_APPEND_USER_AGENT", "ci/2")];
    let config = "[default]\nretry_mode = standard\nuse_fips_endpoint = true\n";
    let settings = settings::client(&options(&block, &variables, config).await.unwrap(), "1.15.5").unwrap();
    assert_eq!(
        (settings.max_attempts, settings.retry_mode, settings.use_fips),
        (3, RetryMode::Adaptive, true)
    );
    assert!(settings.user_agent.ends_with(" module/1 ci/2"));
}

#[tokio::test]
async fn the_most_specific_endpoint_wins() {
    let block =
        Value::from(json!({ "endpoints": [{ "elasticloadbalancingv2": "http://block", "ec2": "" }] }));
    let variables = [
        ("AWS_ENDPOINT_URL_ELASTIC_LOAD_BALANCING_V2", "http://outranked"),
        ("AWS_ENDPOINT_URL_ROUTE_53", "http://variable"),
        ("TF_AWS_IAM_ENDPOINT", "http://old"),
    ];
    let config = "[default]\nendpoint_url = http://profile\nservices = mine\n\
                  [services mine]\nsqs =\n  endpoint_url = http://section\n";
    let settings = settings::client(&options(&block, &variables, config).await.unwrap(), "1.15.5").unwrap();
    let url = |service| settings.endpoints.url_for(model::service(service).unwrap()).unwrap();
    assert_eq!(
        ["elbv2", "route53", "iam", "sqs", "ec2"].map(url),
        ["http://block", "http://variable", "http://old", "http://section", "http://profile"]
    );
}

#[tokio::test]
async fn proxies_follow_the_peers_rules() {
    let cases: [(Json, Variables, _); 3] = [
        (json!({ "http_proxy": "a" }), &[], [Some("a"), Some("a")]),
        (json!({ "http_proxy": "a" }), &[("https_proxy", "b")], [Some("a"), Some("b")]),
        (json!({ "https_proxy": "" }), &[("HTTP_PROXY", "a"), ("HTTPS_PROXY", "b")], [Some("a"), None]),
    ];
    for (block, variables, expected) in cases {
        let http = super::network::http(&options(&Value::from(block), variables, "").await.unwrap()).unwrap();
        assert_eq!([http.http_proxy.as_deref(), http.https_proxy.as_deref()], expected);
    }
}
