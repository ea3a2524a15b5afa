//! Carries requests over HTTP. Connections are reused, and root certificates are read on first need.
//!
//! This is hyper itself, because clients built on it resolve `.` and `..` in a path, which in an S3 key
//! would name another object.

mod bypass;
mod connector;
mod proxy;
mod tls;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use http::header::PROXY_AUTHORIZATION;
use http_body::Frame;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper_util::client::legacy::{self, Client};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use tokio::time::timeout;

use crate::attachment::Spliced;
use crate::error::with_causes;
use crate::wire::{Request, Response};
use connector::Connector;
use proxy::Proxies;
use tls::Tls;

/// Shorter than AWS keeps an idle connection, so that a request is seldom sent on a dead one.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// Far above any API's reply. It bounds the memory that a broken server can take.
const MAX_REPLY_BYTES: usize = 512 << 20;

/// The network, or a script that stands in for it.
#[async_trait]
pub trait Transport: Send + Sync {
    /// Sends one request, and gives up when the server has been silent for `patience`.
    async fn send(&self, request: Request, patience: Duration) -> Result<Response, TransportError>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TransportError {
    /// Nothing was sent, and another attempt would end the same way.
    #[error("{0}")]
    Unusable(String),
    /// Nothing was sent.
    #[error("{0}")]
    NotConnected(String),
    /// The request may have arrived.
    #[error("the connection broke: {0}")]
    Broken(String),
    /// The request may have arrived.
    #[error("no answer in {} seconds", .0.as_secs())]
    Stalled(Duration),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct HttpSettings {
    pub http_proxy: Option<String>,
    pub https_proxy: Option<String>,
    /// Hosts, domains and networks to reach directly, with commas between.
    pub no_proxy: Option<String>,
    /// PEM certificates to trust in place of the system's.
    pub ca_bundle: Option<Vec<u8>>,
    /// Accept any certificate.
    pub insecure: bool,
}

/// Follows no redirect: a signature holds for one URL, and a session token must not travel to another.
pub struct Http {
    client: Client<Connector, Body>,
    proxies: Arc<Proxies>,
}

impl Http {
    /// Checks the settings, and opens nothing.
    pub fn new(settings: &HttpSettings) -> Result<Self, String> {
        let proxies = Arc::new(Proxies::new(settings)?);
        let client = Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(IDLE_TIMEOUT)
            .build(Connector::new(proxies.clone(), Tls::new(settings)?));
        Ok(Self { client, proxies })
    }
}

#[async_trait]
impl Transport for Http {
    async fn send(&self, mut request: Request, patience: Duration) -> Result<Response, TransportError> {
        let forwarder = self.proxies.for_url(request.uri()).filter(|proxy| proxy.forwards(request.uri()));
        if let Some(authorization) = forwarder.and_then(|proxy| proxy.authorization()) {
            request.headers_mut().insert(PROXY_AUTHORIZATION, authorization);
        }
        let stalled = |_| TransportError::Stalled(patience);
        let sending = self.client.request(with_whole_body(request));
        let reply = timeout(patience, sending).await.map_err(stalled)?.map_err(|error| classify(&error))?;

        let (head, mut frames) = reply.into_parts();
        let mut body = Vec::new();
        while let Some(frame) = timeout(patience, frames.frame()).await.map_err(stalled)? {
            let frame = frame.map_err(|error| TransportError::Broken(with_causes(&error)))?;
            let chunk = frame.into_data().unwrap_or_default();
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                let limit = MAX_REPLY_BYTES >> 20;
                return Err(TransportError::Broken(format!("the reply is over {limit} MiB")));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response::from_parts(head, body.into()))
    }
}

type Body = UnsyncBoxBody<Bytes, std::io::Error>;

fn with_whole_body(request: Request) -> http::Request<Body> {
    let spliced = request.extensions().get::<Spliced>().cloned();
    request.map(|bytes| match spliced {
        Some(spliced) => {
            let frames = spliced.chunks().map(|chunk| chunk.map(Frame::data));
            StreamBody::new(futures::stream::iter(frames)).boxed_unsync()
        }
        None => Full::new(bytes).map_err(|never| match never {}).boxed_unsync(),
    })
}

/// The connector has already classified its own errors.
fn classify(error: &legacy::Error) -> TransportError {
    let cause = error.source().unwrap_or(error);
    cause.downcast_ref().cloned().unwrap_or_else(|| TransportError::Broken(with_causes(cause)))
}

fn is_https(url: &http::Uri) -> bool {
    url.scheme_str() == Some("https")
}

/// Without the brackets of an IPv6 address.
pub(crate) fn bare_host(url: &http::Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}
