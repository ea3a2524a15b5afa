//! Assumes roles through our own client, so that STS is reached like any other service.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{CredentialSource, Credentials, document};
use crate::{Api, Call, Client};

/// A role, and the terms of a session in it.
#[derive(Clone, Debug, Default)]
pub struct Role {
    pub arn: String,
    pub session_name: Option<String>,
    pub duration: Option<Duration>,
    pub policy: Option<String>,
    pub policy_arns: Vec<String>,
    pub external_id: Option<String>,
    pub source_identity: Option<String>,
    pub tags: BTreeMap<String, String>,
    pub transitive_tag_keys: Vec<String>,
}

#[derive(Clone)]
pub enum WebIdentityToken {
    Text(String),
    /// Read at each renewal, because whoever issues the token replaces it.
    File(PathBuf),
}

impl Role {
    pub const SHORTEST_SESSION: Duration = Duration::from_secs(15 * 60);
    pub const LONGEST_SESSION: Duration = Duration::from_secs(12 * 60 * 60);

    /// Sessions that `caller` asks for as itself, from STS in `region`.
    pub fn assumed_by(self, caller: Client, region: &str) -> Box<dyn CredentialSource> {
        Box::new(Sessions { role: self, caller, region: region.to_owned(), token: None })
    }

    /// Sessions that are paid for with a token. `caller` needs no credentials.
    pub fn assumed_with(
        self,
        token: WebIdentityToken,
        caller: Client,
        region: &str,
    ) -> Box<dyn CredentialSource> {
        Box::new(Sessions { role: self, caller, region: region.to_owned(), token: Some(token) })
    }

    /// The input that both ways of assuming a role share.
    fn terms(&self) -> Value {
        let random_name = || format!("tfaws-{}", fastrand::u64(..));
        json!({
            "RoleArn": self.arn,
            "RoleSessionName": self.session_name.clone().unwrap_or_else(random_name),
            "DurationSeconds": self.duration.map(|duration| duration.as_secs()),
            "Policy": self.policy,
            "PolicyArns": list_or_null(self.policy_arns.iter().map(|arn| json!({ "arn": arn }))),
        })
    }
}

struct Sessions {
    role: Role,
    caller: Client,
    region: String,
    token: Option<WebIdentityToken>,
}

#[async_trait]
impl CredentialSource for Sessions {
    async fn load(&self) -> Result<Credentials, String> {
        let role = &self.role;
        let mut input = role.terms();
        let operation = if let Some(token) = &self.token {
            input["WebIdentityToken"] = token.read()?.into();
            "AssumeRoleWithWebIdentity"
        } else {
            // Asked first, so that a lack of credentials is not reported as the role's fault.
            self.caller.load_credentials().await?;
            // As in AWS's SDK for Go. STS itself would give an hour.
            input["DurationSeconds"] = role.duration.unwrap_or(Role::SHORTEST_SESSION).as_secs().into();
            input["ExternalId"] = json!(role.external_id);
            input["SourceIdentity"] = json!(role.source_identity);
            input["Tags"] =
                list_or_null(role.tags.iter().map(|(key, value)| json!({ "Key": key, "Value": value })));
            input["TransitiveTagKeys"] = list_or_null(role.transitive_tag_keys.iter().map(|key| json!(key)));
            "AssumeRole"
        };
        let call = Call { service: "sts", region: self.region.clone(), operation, input };
        let failed = |reason: String| format!("cannot assume the role {}: {reason}", role.arn);
        let output = self.caller.call(&call).await.map_err(|error| failed(error.to_string()))?;
        document::credentials(&output["Credentials"])
            .map_err(|reason| failed(format!("STS's reply: {reason}")))
    }
}

impl WebIdentityToken {
    fn read(&self) -> Result<String, String> {
        match self {
            Self::Text(token) => Ok(token.clone()),
            Self::File(path) => document::read_token(path),
        }
    }
}

fn list_or_null(items: impl ExactSizeIterator<Item = Value>) -> Value {
    if items.len() == 0 { Value::Null } else { items.collect() }
}
