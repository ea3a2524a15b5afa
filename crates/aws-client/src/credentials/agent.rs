//! Plain requests to an agent on this machine: a container's, or EC2's metadata service.

use std::fmt;
use std::time::Duration;

use bytes::Bytes;
use http::{StatusCode, request};
use tokio::time::sleep;

use crate::transport::{Transport, TransportError};

const RETRY_DELAYS: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1)];

pub(super) enum Failure {
    Unsendable,
    Unreachable(TransportError),
    Refused(StatusCode),
}

impl Failure {
    /// Where there is no agent, the user is waiting to be told so. One that answers may do better.
    fn may_pass(&self) -> bool {
        match self {
            Self::Refused(status) => status.is_server_error() || matches!(status.as_u16(), 401 | 429),
            Self::Unreachable(error) => matches!(error, TransportError::Broken(_)),
            Self::Unsendable => false,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsendable => write!(out, "its URL or its token is not valid"),
            Self::Unreachable(error) => error.fmt(out),
            Self::Refused(status) => write!(out, "it answers {status}"),
        }
    }
}

pub(super) async fn ask(
    transport: &dyn Transport,
    request: request::Builder,
    patience: Duration,
) -> Result<Bytes, Failure> {
    let request = request.body(Bytes::new()).map_err(|_| Failure::Unsendable)?;
    let reply = transport.send(request, patience).await.map_err(Failure::Unreachable)?;
    if reply.status().is_success() { Ok(reply.into_body()) } else { Err(Failure::Refused(reply.status())) }
}

pub(super) async fn with_retries<Attempt>(attempt: impl Fn() -> Attempt) -> Result<Bytes, Failure>
where
    Attempt: Future<Output = Result<Bytes, Failure>>,
{
    for delay in RETRY_DELAYS {
        match attempt().await {
            Err(failure) if failure.may_pass() => sleep(delay).await,
            outcome => return outcome,
        }
    }
    attempt().await
}
