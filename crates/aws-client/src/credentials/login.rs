//! The credentials that `aws login` saved, which last for minutes and are renewed with a device's key.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use aws_lc_rs::digest::SHA256;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use aws_smithy_types::DateTime;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::HeaderValue;
use serde_json::{Value, json};
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use uuid::Uuid;

use super::token_file::TokenFile;
use super::{CredentialSource, Credentials, document};
use crate::transport::{Transport, TransportError};
use crate::wire::{Request, Response};
use crate::{Api, Call, Client, Environment};

pub(super) struct Login {
    client: Client,
    region: String,
    token: TokenFile,
}

impl Login {
    pub fn new(session: &str, client: &Client, region: &str, environment: &Environment) -> Self {
        let folder = environment.get("AWS_LOGIN_CACHE_DIRECTORY").unwrap_or("~/.aws/login/cache");
        let token =
            TokenFile::new(&environment.expand_path(folder), session, &SHA256, "/accessToken/expiresAt");
        Self { client: client.anonymous(), region: region.to_owned(), token }
    }

    async fn renew(&self, mut token: Value) -> Result<Value, String> {
        let key = device_key(document::text(&token, "dpopKey")?).ok_or("its dpopKey is not a P-256 key")?;
        let proving = Proving { key, inner: self.client.transport.clone() };
        let input = json!({ "tokenInput": {
            "clientId": document::text(&token, "clientId")?,
            "grantType": "refresh_token",
            "refreshToken": document::text(&token, "refreshToken")?,
        }});
        let region = token["signInRegion"].as_str().unwrap_or(&self.region).to_owned();
        let call = Call { service: "signin", region, operation: "CreateOAuth2Token", input };
        let client = Client::new(self.client.settings.clone(), Arc::new(proving));
        let output = &client.call(&call).await.map_err(|error| error.to_string())?["tokenOutput"];

        for name in ["accessKeyId", "secretAccessKey", "sessionToken"] {
            token["accessToken"][name] = document::text(&output["accessToken"], name)?.into();
        }
        token["accessToken"]["expiresAt"] = document::time_after(&output["expiresIn"])?;
        token["refreshToken"] = document::text(output, "refreshToken")?.into();
        Ok(token)
    }
}

#[async_trait]
impl CredentialSource for Login {
    async fn load(&self) -> Result<Credentials, String> {
        let token = self.token.fresh(|token| self.renew(token)).await;
        let credentials = token.and_then(|token| document::credentials(&token["accessToken"]));
        credentials
            .map_err(|reason| format!("the profile's login_session failed: {reason}. Run `aws login`."))
    }
}

fn device_key(pem: &str) -> Option<EcdsaKeyPair> {
    let der = PrivateKeyDer::from_pem_slice(pem.as_bytes()).ok()?;
    EcdsaKeyPair::from_private_key_der(&ECDSA_P256_SHA256_FIXED_SIGNING, der.secret_der()).ok()
}

/// Adds to each attempt a new proof that we hold the device's key, as RFC 9449 describes.
struct Proving {
    key: EcdsaKeyPair,
    inner: Arc<dyn Transport>,
}

impl Proving {
    fn proof(&self, request: &Request) -> Option<HeaderValue> {
        let encode = |bytes: &[u8]| BASE64_URL_SAFE_NO_PAD.encode(bytes);
        // The point's first byte says that both coordinates follow.
        let (x, y) = self.key.public_key().as_ref().get(1..)?.split_at_checked(32)?;
        let public_key = json!({ "kty": "EC", "crv": "P-256", "x": encode(x), "y": encode(y) });
        let header = json!({ "typ": "dpop+jwt", "alg": "ES256", "jwk": public_key });
        let claims = json!({
            "htm": request.method().as_str(),
            "htu": request.uri().to_string(),
            "iat": DateTime::from(SystemTime::now()).secs(),
            "jti": Uuid::new_v4().to_string(),
        });
        let signed = [header, claims].map(|part| encode(part.to_string().as_bytes())).join(".");
        let signature = self.key.sign(&SystemRandom::new(), signed.as_bytes()).ok()?;
        format!("{signed}.{}", encode(signature.as_ref())).try_into().ok()
    }
}

#[async_trait]
impl Transport for Proving {
    async fn send(&self, mut request: Request, patience: Duration) -> Result<Response, TransportError> {
        let unsigned = || TransportError::Unusable("cannot sign with the dpopKey".to_owned());
        let proof = self.proof(&request).ok_or_else(unsigned)?;
        request.headers_mut().insert("dpop", proof);
        self.inner.send(request, patience).await
    }
}
