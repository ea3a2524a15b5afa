//! EC2's metadata service: an instance's credentials, its region and its account.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use http::Request;
use serde_json::Value;
use tokio::sync::Mutex;

use super::agent::{self, Failure};
use super::{CredentialSource, Credentials, document};
use crate::Client;
use crate::transport::Transport;

const ROLES: &str = "meta-data/iam/security-credentials/";
/// The reply never reaches a container that is more hops away than the instance allows.
const TOKEN_PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct InstanceMetadata {
    transport: Arc<dyn Transport>,
    /// `None` if the service must not be asked.
    endpoint: Option<String>,
    /// Whether to go without a token, as in the service's first version, when none is to be had.
    allows_v1: bool,
    /// `None` until it has been asked for, and empty if none was to be had.
    token: Arc<Mutex<Option<Bytes>>>,
}

impl InstanceMetadata {
    pub const IPV4_ENDPOINT: &str = "http://169.254.169.254";
    pub const IPV6_ENDPOINT: &str = "http://[fd00:ec2::254]";

    pub fn new(client: &Client, endpoint: Option<&str>, allows_v1: bool) -> Self {
        let endpoint = endpoint.map(|url| url.trim_end_matches('/').to_owned());
        Self { transport: client.transport.clone(), endpoint, allows_v1, token: Arc::default() }
    }

    pub async fn region(&self) -> Option<String> {
        let identity = self.json("dynamic/instance-identity/document").await.ok()?;
        identity["region"].as_str().map(str::to_owned)
    }

    pub async fn profile_arn(&self) -> Option<String> {
        self.json("meta-data/iam/info").await.ok()?["InstanceProfileArn"].as_str().map(str::to_owned)
    }

    async fn credentials(&self) -> Result<Credentials, String> {
        let roles = self.get(ROLES).await?;
        let roles = String::from_utf8_lossy(&roles);
        let role = roles.lines().next().ok_or("the instance has no role")?;
        document::credentials(&self.json(&format!("{ROLES}{role}")).await?)
    }

    async fn json(&self, path: &str) -> Result<Value, String> {
        document::parse(&self.get(path).await?)
    }

    async fn get(&self, path: &str) -> Result<Bytes, String> {
        let endpoint = self.endpoint.as_deref().ok_or("it is turned off")?;
        agent::with_retries(|| self.attempt(endpoint, path)).await.map_err(|failure| failure.to_string())
    }

    async fn attempt(&self, endpoint: &str, path: &str) -> Result<Bytes, Failure> {
        let mut token = self.token.lock().await;
        if token.is_none() {
            let request = Request::put(format!("{endpoint}/latest/api/token"))
                .header("x-aws-ec2-metadata-token-ttl-seconds", 21_600)
                .header("content-length", 0);
            match agent::ask(&*self.transport, request, TOKEN_PATIENCE).await {
                Ok(issued) => *token = Some(issued),
                Err(_) if self.allows_v1 => *token = Some(Bytes::new()),
                Err(failure) => return Err(failure),
            }
        }
        let mut request = Request::get(format!("{endpoint}/latest/{path}"));
        if let Some(token) = token.as_ref().filter(|token| !token.is_empty()) {
            request = request.header("x-aws-ec2-metadata-token", token.trim_ascii());
        }
        // The token may be what has expired.
        agent::ask(&*self.transport, request, PATIENCE).await.inspect_err(|_| *token = None)
    }
}

#[async_trait]
impl CredentialSource for InstanceMetadata {
    async fn load(&self) -> Result<Credentials, String> {
        let failed =
            |reason| format!("found no credentials, and last tried EC2's metadata service: {reason}");
        self.credentials().await.map_err(failed)
    }
}
