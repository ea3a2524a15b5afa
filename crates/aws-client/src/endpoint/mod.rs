//! Finds the URL that a call goes to.

mod custom;
mod functions;
mod rules;

pub use custom::{CustomEndpoints, Endpoints};
use http::header::HeaderName;
use http::{HeaderValue, Uri};
pub use rules::{Endpoint, RuleSet};
use serde_json::{Map, Value};

use crate::model::Operation;
use crate::wire::Request;
use crate::{Settings, search};

/// Asks the service's rules, with what the settings, the operation and its input say.
pub(crate) fn resolve(
    operation: Operation,
    input: &Value,
    region: &str,
    settings: &Settings,
) -> Result<Endpoint, String> {
    // The rules put the region in the host unchecked, and credentials follow it there.
    if !functions::is_host_label(region, false) {
        return Err(format!("{region:?} is not the name of a region"));
    }
    let rules = operation.service.endpoint_rules().ok_or("the service has no endpoint rules")?;
    let custom_url = settings.endpoints.url_for(operation.service);
    if let Some(url) = custom_url.filter(|url| !Endpoints::is_valid_url(url)) {
        return Err(format!("the custom endpoint {url:?} is not an http:// or https:// URL"));
    }
    let mut parameters = Map::new();
    for (name, parameter) in &rules.parameters {
        let value = match parameter.built_in.as_deref() {
            Some("AWS::Region") => region.into(),
            Some("SDK::Endpoint") => custom_url.into(),
            // The rules refuse these two beside a custom endpoint, which is the more specific wish.
            Some("AWS::UseFIPS") => (settings.use_fips && custom_url.is_none()).into(),
            Some("AWS::UseDualStack") => (settings.use_dual_stack && custom_url.is_none()).into(),
            Some("AWS::S3::ForcePathStyle") => settings.s3_use_path_style.into(),
            Some("AWS::S3::UseGlobalEndpoint") => settings.s3_use_global_endpoint.into(),
            _ => continue,
        };
        parameters.insert(name.clone(), value);
    }

    // A directory bucket takes ordinary signatures too, which need no session of its own.
    if rules.parameters.contains_key("DisableS3ExpressSessionAuth") {
        parameters.insert("DisableS3ExpressSessionAuth".to_owned(), true.into());
    }

    // From the weakest source to the strongest.
    let definition = operation.definition;
    for (name, derived) in &definition.operation_context_params {
        parameters.insert(name.to_string(), search(derived.path, input));
    }
    for (member, reference, _) in operation.input().into_iter().flat_map(|shape| shape.references()) {
        if let (Some(parameter), Some(value)) = (&reference.context_param, input.get(member)) {
            parameters.insert(parameter.name.to_owned(), value.clone());
        }
    }
    for (name, fixed) in &definition.static_context_params {
        parameters.insert(name.to_string(), fixed.value.clone());
    }
    // Without a bucket, a call on one would become a call on the whole account.
    let is_on_bucket =
        operation.service.name() == "s3" && definition.http.request_uri.starts_with("/{Bucket}");
    if is_on_bucket && input["Bucket"].as_str().is_none_or(str::is_empty) {
        return Err("input.Bucket: must not be empty".to_owned());
    }
    rules.resolve(&parameters)
}

impl Endpoint {
    /// Points a request, which so far has only a path and a query, at this endpoint.
    pub fn address(&self, operation: Operation, input: &Value, request: &mut Request) -> Result<(), String> {
        let invalid = || format!("the endpoint {} is not a valid URL", self.url);
        let base: Uri = self.url.parse().map_err(|_| invalid())?;
        let (scheme, authority) = base.scheme().zip(base.authority()).ok_or_else(invalid)?;
        let authority = without_account_before_address(operation, authority.as_str());
        let prefix = if functions::is_ip_address(base.host().unwrap_or_default()) {
            String::new()
        } else {
            host_prefix(operation, input)?
        };

        let base_path = base.path().trim_end_matches('/');
        let is_bucket_root =
            operation.service.name() == "s3" && !base_path.is_empty() && request.uri().path() == "/";
        let path = if is_bucket_root { "" } else { request.uri().path() };
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        let url = format!("{scheme}://{prefix}{authority}{base_path}{path}{query}");
        *request.uri_mut() = url.parse().map_err(|_| invalid())?;

        for (name, values) in &self.headers {
            let header = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(values.join(", ")).ok());
            let (name, value) = header.ok_or_else(|| format!("the endpoint's header {name} is not valid"))?;
            request.headers_mut().insert(name, value);
        }
        Ok(())
    }
}

/// S3 Control's rules put the account before any host, even an IP address, which then names nothing.
fn without_account_before_address(operation: Operation, authority: &str) -> &str {
    let is_address = |rest: &&str| functions::is_ip_address(rest.split(':').next().unwrap_or_default());
    let rest = authority.split_once('.').map(|(_, rest)| rest);
    rest.filter(|_| operation.service.name() == "s3control").filter(is_address).unwrap_or(authority)
}

/// What the operation puts before the endpoint's host, such as `data.`.
fn host_prefix(operation: Operation, input: &Value) -> Result<String, String> {
    // S3 Control's rules have already put the account in the host.
    let endpoint = operation.definition.endpoint.as_ref().filter(|_| operation.service.name() != "s3control");
    let Some(endpoint) = endpoint else { return Ok(String::new()) };
    let prefix = fill_template(endpoint.host_prefix, |member| input[member].as_str().unwrap_or_default());
    if functions::is_host_label(&format!("{prefix}host"), true) {
        Ok(prefix)
    } else {
        Err(format!("the input does not make {} part of a valid host name", endpoint.host_prefix))
    }
}

/// Replaces each `{placeholder}`.
fn fill_template<'a>(template: &str, mut value_of: impl FnMut(&str) -> &'a str) -> String {
    let mut filled = String::new();
    for (position, piece) in template.split(['{', '}']).enumerate() {
        filled.push_str(if position % 2 == 0 { piece } else { value_of(piece) });
    }
    filled
}
