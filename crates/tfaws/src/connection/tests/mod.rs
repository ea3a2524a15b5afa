//! Provider blocks and environments, against a scripted AWS. No request leaves the process.
//!
//! `yardstick/run signin` holds the order of precedence beside the peer's. These tests add what it cannot.

mod addresses;
mod every_setting;
mod marks;
mod signing_in;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use aws_client::Environment;
use aws_client::transport::{Transport, TransportError};
use aws_client::wire::{Request, Response};
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tfplugin::{Diagnostic, Value};

use super::{Connection, Options, connect_over};

type Variables<'a> = &'a [(&'a str, &'a str)];

const SIGNED_IN: Variables = &[
    ("AWS_ACCESS_KEY_ID", "ENV"),
    ("AWS_SECRET_ACCESS_KEY", "secret"),
    ("AWS_REGION", "eu-west-1"),
    ("AWS_EC2_METADATA_DISABLED", "true"),
];

const HOME_FILES: [(&str, &str); 5] = [
    (".aws/config", "[profile work]\naws_access_key_id = WORK\naws_secret_access_key = secret\n"),
    ("config", "[default]\nuse_fips_endpoint = true\n"),
    ("credentials", "[default]\naws_access_key_id = FILE\naws_secret_access_key = secret\n"),
    ("token", "from-file"),
    ("bundle", "PEM"),
];

/// Grants every role, with the key `SESSION<n>` for the nth request. SNS is always failing.
#[derive(Default)]
struct Aws(Mutex<Vec<Request>>);

#[async_trait]
impl Transport for Aws {
    async fn send(&self, request: Request, _: Duration) -> Result<Response, TransportError> {
        let mut requests = self.0.lock().unwrap();
        let action = str::from_utf8(request.body()).unwrap().split(['=', '&']).nth(1).unwrap_or_default();
        let result = format!(
            "<Account>111111111111</Account><User><Arn>arn:aws:iam::111111111111:root</Arn></User>\
             <Credentials><AccessKeyId>SESSION{}</AccessKeyId>\
             <SecretAccessKey>secret</SecretAccessKey><SessionToken>token</SessionToken></Credentials>",
            requests.len() + 1
        );
        let reply = match (action, request.uri().path()) {
            ("ListTopics", _) => Err(TransportError::Broken("SNS".to_owned())),
            (_, "/latest/api/token") => Err(TransportError::NotConnected("no token".to_owned())),
            (_, "/latest/meta-data/iam/security-credentials/") => Ok("web".to_owned()),
            ("", _) => Ok(json!({ "AccessKeyId": "AGENT", "SecretAccessKey": "secret" }).to_string()),
            _ => {
                Ok(format!("<{action}Response><{action}Result>{result}</{action}Result></{action}Response>"))
            }
        };
        requests.push(request);
        reply.map(|body| Response::new(body.into()))
    }
}

impl Aws {
    fn each(&self, describe: impl Fn(&Request) -> String) -> Vec<String> {
        self.0.lock().unwrap().iter().map(describe).collect()
    }
}

/// A provider that has been configured, or has failed to be.
struct Attempt {
    connection: Result<Connection, Diagnostic>,
    aws: Arc<Aws>,
    environment: Environment,
    _home: TempDir,
}

/// Of two variables with one name, the later counts. An empty one is unset. `$DIR` is the home folder.
async fn connect(block: &Json, variables: Variables<'_>) -> Attempt {
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join(".aws")).unwrap();
    for (name, content) in HOME_FILES {
        std::fs::write(home.path().join(name), content).unwrap();
    }
    let filled = |value: &str| value.replace("$DIR", home.path().to_str().unwrap());
    let variables = [("HOME", "$DIR")].iter().chain(variables).map(|(name, value)| (*name, filled(value)));
    let environment: Environment = std::collections::BTreeMap::from_iter(variables).into_iter().collect();

    let (block, aws) = (Value::from(block.clone()), Arc::new(Aws::default()));
    let connection = match Options::gather(&block, environment.clone()) {
        Ok(options) => connect_over(&options, "1.15.5", aws.clone()).await,
        Err(error) => Err(error),
    };
    Attempt { connection, aws, environment, _home: home }
}
