//! Opens a connection: directly or through a proxy, and then with TLS if the URL asks for it.

use std::error::Error;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use http::Uri;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::timeout;
use tower::{Service, ServiceExt, service_fn};

use super::proxy::{Proxies, Proxy};
use super::tls::Tls;
use super::{TransportError, bare_host, is_https};
use crate::error::with_causes;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Keeps a NAT gateway from dropping a call that AWS takes minutes to answer.
const KEEPALIVE: Duration = Duration::from_secs(15);

pub(super) trait Socket: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Socket for T {}

type Opened = Result<Box<dyn Socket>, TransportError>;

#[derive(Clone)]
pub(super) struct Connector {
    tcp: HttpConnector,
    tls: Arc<Tls>,
    proxies: Arc<Proxies>,
}

impl Connector {
    pub fn new(proxies: Arc<Proxies>, tls: Tls) -> Self {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_keepalive(Some(KEEPALIVE));
        // Shared out among a host's addresses, so that a dead one leaves time for the next.
        tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
        Self { tcp, tls: Arc::new(tls), proxies }
    }

    async fn connect(&self, url: &Uri) -> Result<Stream, TransportError> {
        let Some(proxy) = self.proxies.for_url(url) else {
            return Ok(Stream { socket: self.direct(url).await?, is_forwarded: false });
        };
        let to_proxy = self.direct(&proxy.url).await.map_err(|error| proxy.blame(error))?;
        if proxy.forwards(url) {
            return Ok(Stream { socket: to_proxy, is_forwarded: true });
        }
        let tunnel = tunnel(proxy, to_proxy, url).await.map_err(|error| proxy.blame(error))?;
        Ok(Stream { socket: self.secured(tunnel, url).await?, is_forwarded: false })
    }

    async fn direct(&self, url: &Uri) -> Opened {
        let socket = self.tcp.clone().oneshot(url.clone()).await.map_err(not_connected)?;
        self.secured(Box::new(socket.into_inner()), url).await
    }

    async fn secured(&self, socket: Box<dyn Socket>, url: &Uri) -> Opened {
        if is_https(url) { self.tls.handshake(socket, bare_host(url)).await } else { Ok(socket) }
    }
}

/// Asks a proxy that has been reached to pass bytes on to `url`'s host.
async fn tunnel(proxy: &Proxy, to_proxy: Box<dyn Socket>, url: &Uri) -> Opened {
    let mut socket = Some(TokioIo::new(Stream { socket: to_proxy, is_forwarded: false }));
    let reached =
        service_fn(move |_: Uri| std::future::ready(socket.take().ok_or(io::Error::other("in use"))));
    let tunnel = if proxy.is_socks() {
        let mut socks = SocksV5::new(proxy.url.clone(), reached);
        if let Some((user, password)) = proxy.login.clone() {
            socks = socks.with_auth(user, password);
        }
        socks.oneshot(url.clone()).await.map_err(not_connected)?
    } else {
        let mut connect = Tunnel::new(proxy.url.clone(), reached);
        if let Some(authorization) = proxy.authorization() {
            connect = connect.with_auth(authorization);
        }
        connect.oneshot(url.clone()).await.map_err(not_connected)?
    };
    Ok(tunnel.into_inner().socket)
}

pub(super) fn not_connected(error: impl Error + 'static) -> TransportError {
    TransportError::NotConnected(with_causes(&error))
}

impl Service<Uri> for Connector {
    type Response = TokioIo<Stream>;
    type Error = TransportError;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Self::Error>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, url: Uri) -> Self::Future {
        let connector = self.clone();
        let late = |_| TransportError::NotConnected("the connection timed out".to_owned());
        Box::pin(async move {
            timeout(CONNECT_TIMEOUT, connector.connect(&url)).await.map_err(late)?.map(TokioIo::new)
        })
    }
}

pub(super) struct Stream {
    socket: Box<dyn Socket>,
    /// Whether it ends at a proxy that must be given each request's whole URL.
    is_forwarded: bool,
}

impl Connection for Stream {
    fn connected(&self) -> Connected {
        Connected::new().proxy(self.is_forwarded)
    }
}

impl AsyncRead for Stream {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, into: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(cx, into)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}
