//! Signs a request in the way that its model and endpoint ask.

use std::time::{Duration, SystemTime};

use aws_credential_types::Credentials;
use aws_sigv4::http_request::{
    PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest, SignatureLocation,
    SigningParams, SigningSettings, UriPathNormalizationMode,
};
use aws_sigv4::sign::{v4, v4a};
use aws_smithy_runtime_api::box_error::BoxError;
use serde_json::Value;

use crate::attachment::Spliced;
use crate::endpoint::Endpoint;
use crate::model::Operation;
use crate::wire::Request;

/// The services that want the body's hash in a header, and the path signed exactly as it is sent.
const S3_FAMILY: &[&str] = &["s3", "s3-object-lambda", "s3-outposts", "s3express"];

pub(crate) struct Signer {
    name: String,
    /// For SigV4a, a set of regions with commas between.
    region: String,
    is_asymmetric: bool,
    has_unsigned_body: bool,
    /// Set if the signature goes in the URL.
    lifetime: Option<Duration>,
}

impl Signer {
    /// `None` for an operation that is sent unsigned.
    pub fn new(operation: Operation, endpoint: &Endpoint, region: &str) -> Result<Option<Self>, String> {
        if operation.definition.authtype == "none" {
            return Ok(None);
        }
        let version = operation.service.metadata().signature_version;
        if !matches!(version, "v4" | "s3" | "s3v4") {
            return Err(format!("signing with {version} is not supported"));
        }
        let scheme = match endpoint.properties["authSchemes"].as_array() {
            Some(offered) => {
                let named = |name: &str| offered.iter().find(|scheme| scheme["name"] == name);
                let known = named("sigv4").or_else(|| named("sigv4a"));
                known.ok_or("the endpoint takes neither SigV4 nor SigV4a, and nothing else is supported")?
            }
            None => &Value::Null,
        };
        let region = match scheme["signingRegionSet"].as_array() {
            Some(regions) => regions.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","),
            None => scheme["signingRegion"].as_str().unwrap_or(region).to_owned(),
        };
        Ok(Some(Self {
            name: scheme["signingName"].as_str().unwrap_or(operation.service.signing_name()).to_owned(),
            region,
            is_asymmetric: scheme["name"] == "sigv4a",
            has_unsigned_body: operation.definition.authtype == "v4-unsigned-body",
            lifetime: None,
        }))
    }

    pub fn in_url(self, lifetime: Duration) -> Self {
        Self { lifetime: Some(lifetime), ..self }
    }

    pub fn sign(
        &self,
        request: &mut Request,
        credentials: &Credentials,
        time: SystemTime,
    ) -> Result<(), BoxError> {
        let identity = credentials.clone().into();
        let parameters: SigningParams = if self.is_asymmetric {
            let builder = v4a::SigningParams::builder().identity(&identity).region_set(&self.region);
            builder.name(&self.name).time(time).settings(self.settings()).build()?.into()
        } else {
            let builder = v4::SigningParams::builder().identity(&identity).region(&self.region);
            builder.name(&self.name).time(time).settings(self.settings()).build()?.into()
        };

        let mut headers = Vec::new();
        for (name, value) in request.headers() {
            headers.push((name.as_str(), str::from_utf8(value.as_bytes())?));
        }
        let body = match request.extensions().get::<Spliced>() {
            _ if self.has_unsigned_body => SignableBody::UnsignedPayload,
            Some(spliced) => SignableBody::Precomputed(spliced.sha256.clone()),
            None => SignableBody::Bytes(request.body()),
        };
        let signable = SignableRequest::new(
            request.method().as_str(),
            request.uri().to_string(),
            headers.into_iter(),
            body,
        )?;
        let (instructions, _) = aws_sigv4::http_request::sign(signable, &parameters)?.into_parts();
        instructions.apply_to_request_http1x(request);
        Ok(())
    }

    fn settings(&self) -> SigningSettings {
        let mut settings = SigningSettings::default();
        let is_s3 = S3_FAMILY.contains(&self.name.as_str());
        if is_s3 {
            settings.percent_encoding_mode = PercentEncodingMode::Single;
            settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
        }
        if is_s3 || self.has_unsigned_body || self.name == "glacier" {
            settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
        }
        if self.lifetime.is_some() {
            (settings.signature_location, settings.expires_in) =
                (SignatureLocation::QueryParams, self.lifetime);
        }
        settings
    }
}
