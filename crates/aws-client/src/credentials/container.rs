//! The credentials of an ECS task, an EKS pod, CodeBuild or CloudShell.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use http::header::AUTHORIZATION;
use http::{Request, Uri};

use super::{CredentialSource, Credentials, agent, document};
use crate::transport::{Transport, bare_host};
use crate::{Client, Environment};

const RELATIVE_URI: &str = "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI";
const FULL_URI: &str = "AWS_CONTAINER_CREDENTIALS_FULL_URI";
const ECS_AGENT: IpAddr = IpAddr::V4(Ipv4Addr::new(169, 254, 170, 2));
const EKS_AGENTS: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::new(169, 254, 170, 23)),
    IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x23)),
];
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn is_container_agent(address: IpAddr) -> bool {
    address == ECS_AGENT || EKS_AGENTS.contains(&address)
}

pub(super) struct Container {
    transport: Arc<dyn Transport>,
    url: Uri,
    token: Option<String>,
    /// Outranks `token`, and is read at each renewal, because the pod's agent replaces it.
    token_file: Option<PathBuf>,
}

impl Container {
    pub fn is_announced(environment: &Environment) -> bool {
        environment.first(&[RELATIVE_URI, FULL_URI]).is_some()
    }

    pub fn new(client: &Client, environment: &Environment) -> Result<Self, String> {
        let relative = environment.get(RELATIVE_URI).map(|path| format!("http://{ECS_AGENT}{path}"));
        let url = relative.as_deref().or(environment.get(FULL_URI));
        let url = url.ok_or_else(|| format!("neither {RELATIVE_URI} nor {FULL_URI} is set"))?;
        Ok(Self {
            transport: client.transport.clone(),
            url: url
                .parse()
                .map_err(|_| format!("{RELATIVE_URI} or {FULL_URI} does not give a valid URL"))?,
            token: environment.get("AWS_CONTAINER_AUTHORIZATION_TOKEN").map(str::to_owned),
            token_file: environment.get("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE").map(PathBuf::from),
        })
    }

    async fn credentials(&self) -> Result<Credentials, String> {
        if self.url.scheme_str() != Some("https") && !self.is_on_this_machine().await {
            return Err("without HTTPS, it must be on loopback, or be the agent of ECS or EKS".to_owned());
        }
        let token = self.token_file.as_deref().map(document::read_token).transpose()?.or(self.token.clone());
        let request =
            || token.iter().fold(Request::get(&self.url), |it, token| it.header(AUTHORIZATION, token));
        let reply = agent::with_retries(|| agent::ask(&*self.transport, request(), PATIENCE)).await;
        document::credentials(&document::parse(&reply.map_err(|failure| failure.to_string())?)?)
    }

    async fn is_on_this_machine(&self) -> bool {
        let Ok(sockets) = tokio::net::lookup_host((bare_host(&self.url), 0)).await else { return false };
        sockets.map(|socket| socket.ip()).all(|address| address.is_loopback() || is_container_agent(address))
    }
}

#[async_trait]
impl CredentialSource for Container {
    async fn load(&self) -> Result<Credentials, String> {
        let failed = |reason| format!("the container's agent at {}: {reason}", bare_host(&self.url));
        self.credentials().await.map_err(failed)
    }
}
