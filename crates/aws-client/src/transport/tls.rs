//! Whom to trust: the system's authorities, those of a bundle, or anyone.

use std::sync::{Arc, OnceLock};

use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{WebPkiServerVerifier, verify_server_name};
use tokio_rustls::rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use super::connector::{Socket, not_connected};
use super::{HttpSettings, TransportError};

pub(super) struct Tls {
    provider: Arc<CryptoProvider>,
    /// `None` for the system's, which are slow to read.
    verifier: Option<Arc<Verifier>>,
    connector: OnceLock<Result<TlsConnector, Error>>,
}

impl Tls {
    pub fn new(settings: &HttpSettings) -> Result<Self, String> {
        let provider = Arc::new(crypto::aws_lc_rs::default_provider());
        let trust = match &settings.ca_bundle {
            _ if settings.insecure => Some(Trust::Anyone),
            Some(pem) => Some(bundle(pem, &provider).ok_or("the CA bundle holds no valid PEM certificate")?),
            None => None,
        };
        let algorithms = provider.signature_verification_algorithms;
        let verifier = trust.map(|trust| Arc::new(Verifier { trust, algorithms }));
        Ok(Self { provider, verifier, connector: OnceLock::new() })
    }

    pub async fn handshake(
        &self,
        socket: Box<dyn Socket>,
        host: &str,
    ) -> Result<Box<dyn Socket>, TransportError> {
        let unusable = |error: &dyn std::error::Error| TransportError::Unusable(error.to_string());
        let name = ServerName::try_from(host.to_owned()).map_err(|error| unusable(&error))?;
        let connector = self.connector.get_or_init(|| self.connector()).as_ref();
        match connector.map_err(|error| unusable(error))?.connect(name, socket).await {
            Ok(secured) => Ok(Box::new(secured)),
            Err(error) => match error.get_ref().and_then(|cause| cause.downcast_ref()) {
                Some(Error::InvalidCertificate(_)) => Err(unusable(&error)),
                _ => Err(not_connected(error)),
            },
        }
    }

    fn connector(&self) -> Result<TlsConnector, Error> {
        let verifier: Arc<dyn ServerCertVerifier> = match &self.verifier {
            Some(verifier) => verifier.clone(),
            None => Arc::new(rustls_platform_verifier::Verifier::new(self.provider.clone())?),
        };
        let config = ClientConfig::builder_with_provider(self.provider.clone())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_no_client_auth();
        Ok(Arc::new(config).into())
    }
}

fn bundle(pem: &[u8], provider: &Arc<CryptoProvider>) -> Option<Trust> {
    let (text, ..) = encoding_rs::UTF_8.decode(pem);
    let certificates: Vec<_> = CertificateDer::pem_slice_iter(text.as_bytes()).flatten().collect();
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates.clone());
    let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build().ok()?;
    Some(Trust::Bundle { certificates, chains })
}

#[derive(Debug)]
enum Trust {
    Anyone,
    Bundle { certificates: Vec<CertificateDer<'static>>, chains: Arc<WebPkiServerVerifier> },
}

#[derive(Debug)]
struct Verifier {
    trust: Trust,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Trust::Bundle { certificates, chains } = &self.trust else {
            return Ok(ServerCertVerified::assertion());
        };
        match chains.verify_server_cert(leaf, intermediates, name, ocsp, now) {
            // A bundle may hold the server's own certificate. `openssl req -x509` marks one as an
            // authority, which webpki refuses as a leaf, though only after it has checked the dates.
            Err(Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::Other(_)))
                if certificates.iter().any(|listed| listed == leaf) =>
            {
                verify_server_name(&ParsedCertificate::try_from(leaf)?, name)?;
                Ok(ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.unless_insecure(|| crypto::verify_tls12_signature(message, leaf, signature, &self.algorithms))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.unless_insecure(|| crypto::verify_tls13_signature(message, leaf, signature, &self.algorithms))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Verifier {
    /// A certificate that nobody checks may be one that webpki cannot even parse.
    fn unless_insecure(
        &self,
        verify: impl FnOnce() -> Result<HandshakeSignatureValid, Error>,
    ) -> Result<HandshakeSignatureValid, Error> {
        if matches!(self.trust, Trust::Anyone) { Ok(HandshakeSignatureValid::assertion()) } else { verify() }
    }
}
