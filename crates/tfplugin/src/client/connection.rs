//! A provider's process, and the gRPC connection to it.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use futures::TryStreamExt;
use hyper::Uri;
use hyper::client::conn::http2::{self, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::bytes::Bytes;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tonic::Status;
use tonic::body::Body;
use tonic::client::Grpc;

use super::LaunchError;
use crate::transport::tls::{self, Credentials};
use crate::transport::{CLIENT_CERTIFICATE_VARIABLE, COOKIE, MAX_MESSAGE_BYTES, SHUTDOWN, Stream, Verbatim};

pub struct Connection {
    sender: SendRequest<Body>,
    process: Child,
    /// Removes the socket of a provider that was killed or crashed.
    _socket_folder: tempfile::TempDir,
}

impl Connection {
    pub async fn open(binary: &Path, environment: &[(OsString, OsString)]) -> Result<Self, LaunchError> {
        // The same curve as the CLI's.
        let credentials =
            Credentials::generate(&rcgen::PKCS_ECDSA_P521_SHA512).map_err(LaunchError::Connect)?;
        let socket_folder = tempfile::tempdir()?;
        let mut process = Command::new(binary)
            .env_clear()
            .env("PLUGIN_UNIX_SOCKET_DIR", socket_folder.path())
            // HashiCorp's libraries log every step unless told not to, which more than doubles a call's time.
            .envs([("TF_LOG_SDK", "off"), ("TF_LOG_PROVIDER_AWS", "off")])
            .envs(environment.iter().cloned())
            .envs([COOKIE, ("PLUGIN_PROTOCOL_VERSIONS", "5")])
            .env(CLIENT_CERTIFICATE_VARIABLE, credentials.certificate.pem())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()?;

        let mut line = String::new();
        if let Some(stdout) = &mut process.stdout {
            BufReader::new(stdout).read_line(&mut line).await?;
        }
        let words: Vec<&str> = line.trim_end().split('|').collect();
        let ["1", "5", network, address, "grpc", certificate, ..] = words[..] else {
            return Err(LaunchError::Handshake(line));
        };
        let stream = dial(network, address).await?;
        let sender = secure(stream, &credentials, certificate).await.map_err(LaunchError::Connect)?;
        Ok(Self { sender, process, _socket_folder: socket_folder })
    }

    /// The events of the reply. Most calls have exactly one.
    pub async fn send(&self, path: &str, request: Bytes) -> Result<Vec<Bytes>, Status> {
        let path = path.parse().map_err(|_| Status::invalid_argument("not a method's name"))?;
        let sender = self.sender.clone();
        let service = tower::service_fn(move |request| sender.clone().send_request(request));
        let mut grpc = Grpc::with_origin(service, Uri::from_static("https://localhost"))
            .max_decoding_message_size(MAX_MESSAGE_BYTES);
        grpc.server_streaming(tonic::Request::new(request), path, Verbatim)
            .await?
            .into_inner()
            .try_collect()
            .await
    }

    pub async fn close(mut self) -> io::Result<ExitStatus> {
        // A provider may exit before it replies.
        _ = self.send(SHUTDOWN, Bytes::new()).await;
        self.process.wait().await
    }

    pub fn process_id(&self) -> Option<u32> {
        self.process.id()
    }
}

async fn dial(network: &str, address: &str) -> io::Result<Box<dyn Stream>> {
    match network {
        #[cfg(unix)]
        "unix" => Ok(Box::new(tokio::net::UnixStream::connect(address).await?)),
        _ => Ok(Box::new(tokio::net::TcpStream::connect(address).await?)),
    }
}

async fn secure(
    stream: Box<dyn Stream>,
    credentials: &Credentials,
    server_certificate: &str,
) -> Result<SendRequest<Body>, tls::Error> {
    let connector = credentials.connector(BASE64_STANDARD_NO_PAD.decode(server_certificate)?)?;
    let stream = connector.connect(tls::HOST.try_into()?, stream).await?;
    let (sender, driver) = http2::handshake(TokioExecutor::new(), TokioIo::new(stream)).await?;
    tokio::spawn(driver);
    Ok(sender)
}
