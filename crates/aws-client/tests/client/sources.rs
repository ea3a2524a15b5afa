//! What `yardstick/run signin` cannot show of programs, SSO, containers and instances: the addresses that
//! are not on loopback, and failures in passing.

use std::time::{Duration, SystemTime};

use aws_client::transport::TransportError;
use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::json;

use crate::home::{Home, METADATA};
use crate::server::*;

const ISSUED: &str = r#"{"Version": 1, "AccessKeyId": "ISSUED", "SecretAccessKey": "hush", "Token": "hush"}"#;
const FULL_URI: &str = "AWS_CONTAINER_CREDENTIALS_FULL_URI";
const SSO_PROFILE: &str = "[default]\nsso_session = team\nsso_account_id = 1\nsso_role_name = admin\n\
                           [sso-session team]\nsso_region = cn-north-1\n";
/// Named by the SHA-1 of `team`.
const SSO_CACHE: &str = ".aws/sso/cache/d25187dc137f35c88bc80ec8c3ffbdb17b5eb873.json";

#[cfg(unix)]
#[tokio::test]
async fn a_program_is_never_quoted() {
    let cases = [
        (format!("echo '{ISSUED}'"), Ok("ISSUED")),
        (format!("echo '{ISSUED}' | tee /dev/stderr && exit 3"), Err("exit status: 3")),
        ("echo hush".to_owned(), Err("not JSON")),
        (format!("echo '{}'", ISSUED.replace('1', "2")), Err("Version")),
        (format!("echo '{}'", ISSUED.replace("Token", "Expiration")), Err("expiry")),
        (format!("echo '{}'", ISSUED.replace("ISSUED", "")), Err("no AccessKeyId")),
    ];
    for (command, expected) in cases {
        let home = Home::new(&format!("[default]\ncredential_process = {command}\n"));
        match (home.sign_in(&Server::new([no_vpcs()]), &[]).await, expected) {
            (Err(reason), Err(words)) => {
                assert!(reason.contains(words) && !reason.contains("hush"), "{reason}")
            }
            (outcome, expected) => assert_eq!(outcome.as_deref().ok(), expected.ok(), "{command}"),
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_relative_uri_outranks_a_full_one_and_a_busy_agent_is_asked_again() {
    let server = Server::new([reply(429, ""), reply(200, ISSUED), no_vpcs()]);
    let variables =
        [("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "/v2/task"), (FULL_URI, "http://127.0.0.1:1")];
    assert_eq!(Home::new("").sign_in(&server, &variables).await.unwrap(), "ISSUED");
    assert_eq!(server.url(1), "http://169.254.170.2/v2/task");
}

#[tokio::test]
async fn a_container_token_leaves_the_machine_only_over_https() {
    let cases =
        [("http://[fd00:ec2::23]/v1", true), ("https://192.0.2.1/v1", true), ("http://192.0.2.1/v1", false)];
    for (url, is_asked) in cases {
        let server = Server::new([reply(200, ISSUED), no_vpcs()]);
        let outcome = Home::new("").sign_in(&server, &[(FULL_URI, url)]).await;
        assert_eq!((outcome.is_ok(), server.count() > 0), (is_asked, is_asked), "{url}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_instance_is_asked_again_only_if_it_answers() {
    let silence = || Err(TransportError::Stalled(Duration::ZERO));
    let token_comes_late = [silence(), reply(401, ""), reply(200, "token"), reply(200, "web\n")];
    let server = Server::new(token_comes_late.into_iter().chain([reply(200, ISSUED), no_vpcs()]));
    assert_eq!(Home::new("").sign_in(&server, &[METADATA]).await.unwrap(), "ISSUED");
    assert_eq!(server.header(4, "x-aws-ec2-metadata-token"), "token");

    let server = Server::new([silence()]);
    let reason = Home::new("").sign_in(&server, &[METADATA]).await.unwrap_err();
    assert!(reason.starts_with("found no credentials") && server.count() == 2, "{reason}");
}

fn sso_home(lifetime: Duration) -> Home {
    let expiry = DateTime::from(SystemTime::now() + lifetime).fmt(Format::DateTime).unwrap();
    let token = json!({
        "accessToken": "old", "expiresAt": expiry, "refreshToken": "hush", "clientId": "a", "clientSecret": "hush",
    });
    let home = Home::new(SSO_PROFILE);
    home.write(SSO_CACHE, &token.to_string());
    home
}

fn sso_role() -> Step {
    reply(200, r#"{"roleCredentials": {"accessKeyId": "SSO", "secretAccessKey": "hush"}}"#)
}

#[tokio::test]
async fn providers_that_start_together_renew_a_token_once() {
    let home = sso_home(Duration::ZERO);
    let server = Server::new([reply(200, r#"{"accessToken": "new", "expiresIn": 3600}"#), sso_role()]);
    let (one, other) = (home.client(&server, &[]).unwrap(), home.client(&server, &[]).unwrap());
    tokio::try_join!(one.load_credentials(), other.load_credentials()).unwrap();

    assert_eq!(server.url(0), "https://oidc.cn-north-1.amazonaws.com.cn/token");
    assert_eq!([1, 2].map(|index| server.header(index, "x-amz-sso_bearer_token")), ["new", "new"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(home.0.path().join(SSO_CACHE).metadata().unwrap().mode() & 0o077, 0);
    }
}

#[tokio::test]
async fn a_token_that_cannot_be_renewed_serves_while_it_lasts() {
    let refusal =
        || reply_with(400, &[("x-amzn-errortype", "InvalidGrantException")], r#"{"message": "not hush"}"#);
    let server = Server::new([refusal(), sso_role(), no_vpcs()]);
    assert_eq!(sso_home(Duration::from_secs(280)).sign_in(&server, &[]).await.unwrap(), "SSO");

    let reason = sso_home(Duration::ZERO).sign_in(&Server::new([refusal()]), &[]).await.unwrap_err();
    assert!(reason.contains("aws sso login") && !reason.contains("hush"), "{reason}");
}
