//! Where credentials are found, and what happens when they expire.

use aws_client::credentials::Role;
use aws_client::{Api, ErrorKind};

use crate::home::Home;
use crate::server::*;

fn session(operation: &str, key: &str) -> Step {
    let credentials = format!(
        "<Credentials><AccessKeyId>{key}</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>\
         <SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>"
    );
    reply(
        200,
        &format!(
            "<{operation}Response><{operation}Result>{credentials}</{operation}Result></{operation}Response>"
        ),
    )
}

fn expired() -> Step {
    xml_error(400, "ExpiredToken", "The token has expired.")
}

fn profile(header: &str, key: &str) -> String {
    format!("[{header}]\naws_access_key_id = {key}\naws_secret_access_key = secret\n")
}

#[tokio::test]
async fn an_expired_session_is_renewed_and_then_kept() {
    let server =
        Server::new([session("AssumeRole", "OLD"), expired(), session("AssumeRole", "NEW"), no_vpcs()]);
    let role = Role { arn: "arn:aws:iam::123456789012:role/ci".to_owned(), ..Role::default() };
    let client = server.client().signing_with(role.assumed_by(server.client(), "eu-west-1"));
    client.call(&describe_vpcs()).await.unwrap();
    client.call(&describe_vpcs()).await.unwrap();
    let signers: Vec<String> = (0..server.count()).map(|index| server.signer(index)).collect();
    assert_eq!(signers, ["KEY", "OLD", "KEY", "NEW", "NEW"]);
}

#[tokio::test]
async fn keys_that_cannot_be_renewed_fail_at_once() {
    let server = Server::new([expired()]);
    let error = server.client().call(&describe_vpcs()).await.unwrap_err();
    assert_eq!(
        (error.kind, error.code.as_str(), server.count()),
        (ErrorKind::Credentials, "ExpiredToken", 1)
    );
}

#[tokio::test]
async fn keys_that_another_program_rewrote_are_picked_up() {
    let (home, server) = (Home::new(&profile("default", "OLD")), Server::new([expired(), no_vpcs()]));
    let client = home.client(&server, &[]).unwrap();
    client.load_credentials().await.unwrap();
    home.write(".aws/config", &profile("default", "NEW"));
    client.call(&describe_vpcs()).await.unwrap();
    assert_eq!([server.signer(0), server.signer(1)], ["OLD", "NEW"]);
}

#[tokio::test]
async fn a_renewal_never_turns_to_another_source() {
    let (home, server) = (Home::new(&profile("default", "OLD")), Server::new([expired()]));
    let client =
        home.client(&server, &[("AWS_CONTAINER_CREDENTIALS_FULL_URI", "http://127.0.0.1:1")]).unwrap();
    client.load_credentials().await.unwrap();
    home.write(".aws/config", "[default]\n");
    let error = client.call(&describe_vpcs()).await.unwrap_err();
    assert!(error.message.ends_with("has no keys") && server.count() == 1, "{error}");
}

#[tokio::test]
async fn only_a_profile_asked_for_by_name_outranks_the_environment() {
    let home = Home::new(&format!("\u{feff}{}", profile("profile work", "FILE").replace('\n', "\r\n")));
    let server = Server::new([no_vpcs()]);
    let variables =
        [("AWS_PROFILE", "work"), ("AWS_ACCESS_KEY_ID", "ENV"), ("AWS_SECRET_ACCESS_KEY", "secret")];
    for (asked_for, variables) in
        [(None, &variables[..]), (Some("work"), &variables), (None, &variables[..1])]
    {
        home.client_for(asked_for, &server, variables).unwrap().call(&describe_vpcs()).await.unwrap();
    }
    assert_eq!([server.signer(0), server.signer(1), server.signer(2)], ["ENV", "FILE", "FILE"]);
}

#[tokio::test]
async fn the_roles_of_profiles_are_assumed_in_turn() {
    let roles = "[default]\nrole_arn = outer\nsource_profile = inner\nduration_seconds = 1800\n\
                 [profile inner]\nrole_arn = inner\nsource_profile = base\n";
    let home = Home::new(&format!("{roles}{}", profile("profile base", "BASE")));
    let server = Server::new([session("AssumeRole", "INNER"), session("AssumeRole", "OUTER"), no_vpcs()]);
    home.client(&server, &[]).unwrap().call(&describe_vpcs()).await.unwrap();
    assert_eq!([server.signer(0), server.signer(1), server.signer(2)], ["BASE", "INNER", "OUTER"]);
    assert!(server.body(1).contains("RoleArn=outer") && server.body(1).contains("DurationSeconds=1800"));
}

#[tokio::test]
async fn a_web_identity_needs_no_signature() {
    let (home, server) =
        (Home::new(""), Server::new([session("AssumeRoleWithWebIdentity", "WEB"), no_vpcs()]));
    home.write("token", "jwt\n");
    let variables = [("AWS_WEB_IDENTITY_TOKEN_FILE", "~/token"), ("AWS_ROLE_ARN", "role")];
    home.client(&server, &variables).unwrap().call(&describe_vpcs()).await.unwrap();
    assert_eq!([server.signer(0), server.signer(1)], ["", "WEB"]);
    assert!(server.body(0).ends_with("&WebIdentityToken=jwt"));
}

#[tokio::test]
async fn a_broken_profile_says_what_is_wrong() {
    let cases = [
        ("", "found no credentials"),
        ("[default]\nrole_arn = a\nsource_profile = default\n", "is its own source"),
        ("[default]\nrole_arn = a\nsource_profile = gone\n", "does not exist"),
        ("[default]\nsource_profile = a\n", "but no role_arn"),
        ("[default]\naws_access_key_id = A\n", "partial credentials"),
        ("[default]\nsso_session = a\n", "has no section [sso-session a]"),
        ("[default]\nrole_arn = a\ncredential_source = Laptop\n", "it must be Environment"),
        ("[default]\nrole_arn = a\nmfa_serial = b\n", "cannot ask for a code"),
        ("[default]\naws_access_key_id = A B\naws_secret_access_key = c\n", "holds a space"),
    ];
    let server = Server::new([no_vpcs()]);
    for (config, words) in cases {
        let reason = Home::new(config).sign_in(&server, &[]).await.unwrap_err();
        assert!(reason.contains(words), "{reason}");
    }
    assert_eq!(server.count(), 0);
}
