//! The provider's process: it announces a socket, serves the CLI on it, and ends when the CLI is done.

mod actions;
mod calls;
mod listener;
mod panics;
mod queries;
mod routes;

use std::io::{self, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use self::listener::Listener;
use self::routes::Router;
use crate::Provider;
use crate::transport::{CLIENT_CERTIFICATE_VARIABLE, COOKIE, Stream, tls};

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot serve the CLI: {0}")]
    Io(#[from] io::Error),
    #[error("cannot set up TLS with the certificate in {CLIENT_CERTIFICATE_VARIABLE}: {0}")]
    Tls(tls::Error),
}

/// Whether Terraform or OpenTofu launched this process, rather than a person.
pub fn launched_by_cli() -> bool {
    std::env::var_os(COOKIE.0).is_some_and(|value| value == COOKIE.1)
}

/// Serves until the CLI says to shut down, or dies. The caller should then exit at once: the CLI waits for
/// it.
///
/// This takes over stdout's first line, SIGINT and the panic hook.
pub async fn serve(provider: impl Provider) -> Result<(), ServeError> {
    panics::keep_off_stderr();
    let abandoned = abandoned()?;
    let (acceptor, certificate) = set_up_tls().map_err(ServeError::Tls)?;
    let listener = Listener::bind()?;
    writeln!(io::stdout(), "1|5|{}|grpc|{certificate}", listener.address()?)?;
    io::stdout().flush()?;

    let router = Router { provider: Arc::new(provider), shutdown: CancellationToken::new() };
    tokio::pin!(abandoned);
    loop {
        tokio::select! {
            stream = listener.accept() => {
                tokio::spawn(converse(stream?, acceptor.clone(), router.clone()));
            }
            () = router.shutdown.cancelled() => return Ok(()),
            () = &mut abandoned => return Ok(()),
        }
    }
}

/// Gives the acceptor, and our certificate as the handshake spells it.
fn set_up_tls() -> Result<(Option<TlsAcceptor>, String), tls::Error> {
    let client_pem = std::env::var(CLIENT_CERTIFICATE_VARIABLE).unwrap_or_default();
    // The CLI sends none under TF_DISABLE_PLUGIN_TLS.
    if client_pem.is_empty() {
        return Ok((None, String::new()));
    }
    let credentials = tls::Credentials::generate(&rcgen::PKCS_ECDSA_P256_SHA256)?;
    let certificate = BASE64_STANDARD_NO_PAD.encode(credentials.certificate.der());
    Ok((Some(credentials.acceptor(&client_pem)?), certificate))
}

async fn converse(stream: Box<dyn Stream>, acceptor: Option<TlsAcceptor>, router: Router) {
    let stream = match acceptor {
        None => stream,
        Some(acceptor) => match acceptor.accept(stream).await {
            Ok(secured) => Box::new(secured),
            Err(error) => return log::warn!("refused a connection: {error}"),
        },
    };
    let service = service_fn(|request| router.clone().respond(request));
    let mut builder = http2::Builder::new(TokioExecutor::new());
    // The CLI's -parallelism is the only limit.
    builder.max_concurrent_streams(None).auto_date_header(false);
    if let Err(error) = builder.serve_connection(TokioIo::new(stream), service).await {
        log::debug!("a connection ended: {error}");
    }
}

/// Resolves on SIGTERM, or when the CLI has died without a word. Ctrl-C reaches the whole process group, but
/// the CLI follows it with `Stop`, so the signal itself is ignored.
#[cfg(unix)]
fn abandoned() -> io::Result<impl Future<Output = ()>> {
    use std::os::unix::process::parent_id;
    use tokio::signal::unix::{SignalKind, signal};

    // Tokio's handler stays in place after its listener is dropped.
    drop(signal(SignalKind::interrupt())?);
    let mut terminate = signal(SignalKind::terminate())?;
    let cli = parent_id();
    let orphaned = async move {
        while parent_id() == cli {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        }
    };
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            () = orphaned => {}
        }
    })
}

/// Ignores Ctrl-C and never resolves. Here only the end of its stdio stream shows that the CLI has died.
#[cfg(not(unix))]
fn abandoned() -> io::Result<impl Future<Output = ()>> {
    Ok(async {
        while tokio::signal::ctrl_c().await.is_ok() {}
        std::future::pending().await
    })
}
