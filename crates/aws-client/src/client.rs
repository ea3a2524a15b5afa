//! The client: what all calls share, and the one log line that each leaves.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use tokio::time::Instant;

use crate::clock::ServerClock;
use crate::credentials::{Cache, CredentialSource};
use crate::exchange::{Exchange, Progress};
use crate::limiter::Limiter;
use crate::retry_quota::RetryQuota;
use crate::transport::Transport;
use crate::{Api, Call, Error, ErrorKind, Reply, Settings, presign};

/// Calls any operation of any service, in any region, as one identity.
pub struct Client {
    pub(crate) settings: Settings,
    pub(crate) transport: Arc<dyn Transport>,
    pub(crate) credentials: Option<Cache>,
    pub(crate) clock: ServerClock,
    pub(crate) limiter: Limiter,
    pub(crate) retry_quota: RetryQuota,
}

impl Client {
    /// A client without credentials, which can make only the calls that need no signature.
    pub fn new(settings: Settings, transport: Arc<dyn Transport>) -> Self {
        Self {
            retry_quota: RetryQuota::new(settings.retry_quota),
            settings,
            transport,
            credentials: None,
            clock: ServerClock::default(),
            limiter: Limiter::default(),
        }
    }

    /// A client with the same settings and connections, which signs with credentials from `source`.
    pub fn signing_with(&self, source: Box<dyn CredentialSource>) -> Self {
        Self { credentials: Some(Cache::new(source)), ..self.anonymous() }
    }

    /// A client with the same settings and connections, and no credentials.
    pub fn anonymous(&self) -> Self {
        Self::new(self.settings.clone(), self.transport.clone())
    }

    /// Fetches credentials now, so that their absence is reported before any call.
    pub async fn load_credentials(&self) -> Result<(), String> {
        self.credential_cache()?.get().await.map(drop)
    }

    pub(crate) fn credential_cache(&self) -> Result<&Cache, String> {
        self.credentials.as_ref().ok_or_else(|| "the client has no credentials".to_owned())
    }
}

#[async_trait]
impl Api for Client {
    async fn call(&self, call: &Call) -> Result<Value, Error> {
        Ok(self.send(call).await?.output)
    }

    async fn presign(
        &self,
        call: &Call,
        headers: &[(&str, &str)],
        lifetime: Duration,
    ) -> Result<String, Error> {
        let url = presign::url(self, call, headers, lifetime).await;
        url.map_err(|error| Error::new(ErrorKind::Request, call, format!("cannot sign the request: {error}")))
    }

    async fn download(&self, url: &str) -> Result<Vec<u8>, String> {
        let request = http::Request::get(url).body(Default::default()).map_err(|error| error.to_string())?;
        let reply =
            self.transport.send(request, Duration::from_secs(60)).await.map_err(|error| error.to_string())?;
        match reply.status() {
            status if status.is_success() => Ok(reply.into_body().into()),
            status => Err(format!("the server answered {status}")),
        }
    }

    async fn send(&self, call: &Call) -> Result<Reply, Error> {
        let began = Instant::now();
        let mut progress = Progress::default();
        let result = match Exchange::prepare(self, call) {
            Ok(exchange) => exchange.run(&mut progress).await,
            Err(error) => Err(error),
        };

        let outcome = match &result {
            Ok(_) => format!("status={}", progress.status.unwrap_or_default()),
            Err(error) if error.code.is_empty() => format!("error={:?}", error.kind),
            Err(error) => format!("error={}", error.code.escape_debug()),
        };
        log::debug!(
            "{} {} region={} {outcome} attempts={} ms={} request_id={}",
            call.service,
            call.operation,
            call.region.escape_debug(),
            progress.attempts,
            began.elapsed().as_millis(),
            progress.request_id.as_deref().unwrap_or("-").escape_debug(),
        );

        let Progress { after_lost_reply, status, request_id, .. } = progress;
        match result {
            Ok(output) => Ok(Reply { output, after_lost_reply }),
            Err(error) => Err(Error { after_lost_reply, status, request_id, ..error }),
        }
    }
}
