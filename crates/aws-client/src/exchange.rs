//! One call, from its input to its outcome: encoded once, then signed and sent until it settles.

use std::time::Duration;

use aws_credential_types::Credentials;
use http::HeaderValue;
use http::header::USER_AGENT;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use crate::model::{self, Operation};
use crate::retry::{Backoff, Setback};
use crate::sign::Signer;
use crate::transport::TransportError;
use crate::wire::{self, Fault, Request, Response};
use crate::{Call, Client, Error, ErrorKind, attachment, endpoint, redact, user_agent};

/// How long AWS may be silent.
const PATIENCE: Duration = Duration::from_secs(60);
/// A function may run for 15 minutes before Lambda answers.
const INVOKE_PATIENCE: Duration = Duration::from_secs(16 * 60);
/// A slow uplink's rate: a large body earns a longer wait.
const UPLOAD_BYTES_PER_SECOND: u64 = 32 << 10;

/// EC2 says `RequestExpired` of expired credentials as well as of an old signature.
const EXPIRY_CODES: &[&str] =
    &["ExpiredToken", "ExpiredTokenException", "RequestExpired", "TokenRefreshRequired"];
const CLOCK_CODES: &[&str] = &[
    "AuthFailure",
    "InvalidSignatureException",
    "RequestExpired",
    "RequestInTheFuture",
    "RequestTimeTooSkewed",
    "SignatureDoesNotMatch",
];
/// How often one call may renew its credentials or correct the clock. These are not counted as retries.
const MAX_REPAIRS: u32 = 3;

/// What is known of a call so far. The status and the request id are those of the last attempt.
#[derive(Default)]
pub(crate) struct Progress {
    pub attempts: u32,
    pub status: Option<u16>,
    pub request_id: Option<String>,
    pub after_lost_reply: bool,
    repairs: u32,
}

enum Failure {
    /// The cause has been removed, so the next attempt can go at once.
    Repaired,
    Setback(Setback, Error),
}

pub(crate) struct Exchange<'a> {
    client: &'a Client,
    call: &'a Call,
    operation: Operation,
    /// Unsigned. Every attempt sends this body, so all carry the same idempotency token.
    request: Request,
    signer: Option<Signer>,
}

impl<'a> Exchange<'a> {
    pub fn prepare(client: &'a Client, call: &'a Call) -> Result<Self, Error> {
        let misfit = |message: String| Error::new(ErrorKind::Request, call, message);
        let operation = model::service(call.service).and_then(|service| service.operation(call.operation));
        let operation = operation.ok_or_else(|| misfit("the models have no such operation".to_owned()))?;
        let (request, signer) = build_request(client, call, operation).map_err(misfit)?;
        Ok(Self { client, call, operation, request, signer })
    }

    pub async fn run(&self, progress: &mut Progress) -> Result<Value, Error> {
        let mut backoff = Backoff::new(self.operation, self.client.settings.max_attempts);
        let mut last_cost = 0;
        loop {
            let Client { limiter, retry_quota, settings, .. } = self.client;
            let turn = limiter.turn(self.call, self.operation.is_read_only(), settings.retry_mode).await;
            let began = Instant::now();
            let result = self.attempt(progress).await;
            turn.end(matches!(result, Err(Failure::Setback(Setback::Throttled, _))));
            match result {
                Ok(output) => {
                    retry_quota.reward(self.call, last_cost);
                    return Ok(output);
                }
                Err(Failure::Repaired) => progress.repairs += 1,
                Err(Failure::Setback(setback, error)) => {
                    progress.after_lost_reply |= setback.hides_outcome();
                    let Some(delay) = backoff.delay_after(setback, began) else { return Err(error) };
                    let spent =
                        || Error { message: format!("{} (retry quota exceeded)", error.message), ..error };
                    last_cost = retry_quota.spend(self.call, setback).ok_or_else(spent)?;
                    sleep(delay).await;
                }
            }
        }
    }

    async fn attempt(&self, progress: &mut Progress) -> Result<Value, Failure> {
        (progress.status, progress.request_id) = (None, None);
        let mut request = self.request.clone();
        let credentials = self.credentials().await?;
        let signed_at = self.client.clock.now();
        if let (Some(signer), Some(credentials)) = (&self.signer, &credentials) {
            let signed = signer.sign(&mut request, credentials, signed_at);
            signed.map_err(|error| {
                self.fatal(ErrorKind::Request, format!("cannot sign the request: {error}"))
            })?;
        }

        progress.attempts += 1;
        let response = self.client.transport.send(request, self.patience()).await;
        let response = response.map_err(|error| self.unreachable(&error))?;
        progress.status = Some(response.status().as_u16());
        progress.request_id = wire::request_id(&response);
        let fault = match wire::decode(self.operation, &response) {
            Ok(output) => return Ok(output),
            Err(fault) => fault,
        };

        let (setback, mut error) = self.explain(fault, &response, credentials.as_ref());
        let Some(credentials) = credentials else { return Err(Failure::Setback(setback, error)) };
        let may_repair = progress.repairs < MAX_REPAIRS;
        let code = error.code.as_str();
        if may_repair && CLOCK_CODES.contains(&code) && self.client.clock.correct(signed_at, &response) {
            return Err(Failure::Repaired);
        }
        if EXPIRY_CODES.contains(&code) {
            let reason = match self.renew(&credentials).await {
                Ok(()) if may_repair => return Err(Failure::Repaired),
                Ok(()) => "AWS refuses the renewed ones too".to_owned(),
                Err(reason) => reason,
            };
            error.kind = ErrorKind::Credentials;
            error.message =
                format!("{} The credentials have expired and cannot be renewed: {reason}", error.message);
            return Err(Failure::Setback(Setback::Final, error));
        }
        Err(Failure::Setback(setback, error))
    }

    /// `None` for a call that is not signed.
    async fn credentials(&self) -> Result<Option<Credentials>, Failure> {
        if self.signer.is_none() {
            return Ok(None);
        }
        let missing = |reason| self.fatal(ErrorKind::Credentials, reason);
        self.client.credential_cache().map_err(missing)?.get().await.map(Some).map_err(missing)
    }

    async fn renew(&self, refused: &Credentials) -> Result<(), String> {
        self.client.credential_cache()?.renew(refused).await
    }

    fn patience(&self) -> Duration {
        let is_invoke = (self.call.service, self.call.operation) == ("lambda", "Invoke");
        let upload = Duration::from_secs(attachment::body_length(&self.request) / UPLOAD_BYTES_PER_SECOND);
        upload + if is_invoke { INVOKE_PATIENCE } else { PATIENCE }
    }

    fn explain(
        &self,
        fault: Fault,
        response: &Response,
        credentials: Option<&Credentials>,
    ) -> (Setback, Error) {
        let setback = Setback::of_reply(self.operation, response.status().as_u16(), fault.code.as_deref());
        let kind = match (setback, &fault.code) {
            (Setback::Throttled, _) => ErrorKind::Throttled,
            (_, Some(_)) => ErrorKind::Refused,
            (_, None) => ErrorKind::Malformed,
        };
        let mut message = fault.message;
        if let Some(credentials) = credentials {
            message = redact::without_credentials(&message, credentials);
        }
        if let Some(shape) = self.operation.input() {
            message = redact::without_sensitive_input(&message, shape, &self.call.input);
        }
        (setback, Error { code: fault.code.unwrap_or_default(), ..Error::new(kind, self.call, message) })
    }

    fn unreachable(&self, error: &TransportError) -> Failure {
        let uri = self.request.uri();
        let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("http") { 80 } else { 443 });
        let message = format!("cannot reach {}:{port}: {error}", uri.host().unwrap_or_default());
        Failure::Setback(Setback::of_transport(error), Error::new(ErrorKind::Unreachable, self.call, message))
    }

    fn fatal(&self, kind: ErrorKind, message: String) -> Failure {
        Failure::Setback(Setback::Final, Error::new(kind, self.call, message))
    }
}

pub(crate) fn build_request(
    client: &Client,
    call: &Call,
    operation: Operation,
) -> Result<(Request, Option<Signer>), String> {
    let input = wire::prepare(operation, &call.input)?;
    let endpoint = endpoint::resolve(operation, &input, &call.region, &client.settings)?;
    let mut request = wire::encode(operation, &input)?;
    attachment::splice(&mut request)?;
    endpoint.address(operation, &input, &mut request)?;
    let user_agent = HeaderValue::try_from(user_agent::whole(&client.settings.user_agent));
    request.headers_mut().insert(USER_AGENT, user_agent.map_err(|_| "the user agent is not a valid header")?);
    Ok((request, Signer::new(operation, &endpoint, &call.region)?))
}
