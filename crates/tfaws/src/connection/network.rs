//! The provider's settings for proxies, certificates and EC2's metadata service.

use aws_client::credentials::InstanceMetadata;
use aws_client::transport::HttpSettings;
use aws_client::{Client, Endpoints};
use tfplugin::{Diagnostic, Value};

use super::{Options, invalid};

pub fn http(options: &Options) -> Result<HttpSettings, Diagnostic> {
    // Here an empty argument is not unset: it turns off the proxy that the environment names.
    let proxy = |name: &str| match options.block.get(name) {
        Value::String(url) => Some(url.as_str()),
        _ => options.environment.first(&[&name.to_uppercase(), name]),
    };
    let in_use = |url: Option<&str>| url.filter(|url| !url.is_empty()).map(str::to_owned);
    Ok(HttpSettings {
        http_proxy: in_use(proxy("http_proxy")),
        // Kept to match the peer: the `http_proxy` argument serves HTTPS too, if nothing else does.
        https_proxy: in_use(proxy("https_proxy").or(options.argument("http_proxy"))),
        no_proxy: in_use(
            options.argument("no_proxy").or(options.environment.first(&["NO_PROXY", "no_proxy"])),
        ),
        ca_bundle: ca_bundle(options)?,
        insecure: options.is_on("insecure"),
    })
}

fn ca_bundle(options: &Options) -> Result<Option<Vec<u8>>, Diagnostic> {
    let path =
        options.argument("custom_ca_bundle").or(options.outside_block(&["AWS_CA_BUNDLE"], "ca_bundle"));
    let Some(path) = path.map(|path| options.environment.expand_path(path)) else { return Ok(None) };
    let unreadable = |error| invalid("custom_ca_bundle", format!("Cannot read {}: {error}.", path.display()));
    std::fs::read(&path).map(Some).map_err(unreadable)
}

pub fn instance_metadata(options: &Options, client: &Client) -> Result<InstanceMetadata, Diagnostic> {
    let is_token_required = options.switch("ec2_metadata_v1_disabled", "AWS_EC2_METADATA_V1_DISABLED")?;
    let endpoint = if is_metadata_skipped(options)? { None } else { Some(metadata_endpoint(options)?) };
    Ok(InstanceMetadata::new(client, endpoint, !is_token_required))
}

fn is_metadata_skipped(options: &Options) -> Result<bool, Diagnostic> {
    let disabled = options.environment.get("AWS_EC2_METADATA_DISABLED");
    match options.argument("skip_metadata_api_check").map(str::to_lowercase).as_deref() {
        Some("true" | "t" | "1") => Ok(true),
        Some("false" | "f" | "0") => Ok(false),
        Some(_) => Err(invalid("skip_metadata_api_check", "It must be true or false.")),
        None => Ok(disabled.is_some_and(|flag| flag.eq_ignore_ascii_case("true"))),
    }
}

fn metadata_endpoint<'a>(options: &'a Options) -> Result<&'a str, Diagnostic> {
    let name = "ec2_metadata_service_endpoint_mode";
    let mode = options.setting(name, &["AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE"]);
    let usual = match mode.map(str::to_lowercase).as_deref() {
        Some("ipv4") | None => InstanceMetadata::IPV4_ENDPOINT,
        Some("ipv6") => InstanceMetadata::IPV6_ENDPOINT,
        Some(_) => return Err(invalid(name, "It must be \"IPv4\" or \"IPv6\".")),
    };
    let name = "ec2_metadata_service_endpoint";
    let endpoint =
        options.setting(name, &["AWS_EC2_METADATA_SERVICE_ENDPOINT", "AWS_METADATA_URL"]).unwrap_or(usual);
    if !Endpoints::is_valid_url(endpoint) {
        return Err(invalid(name, format!("{endpoint:?} is not an http:// or https:// URL.")));
    }
    Ok(endpoint)
}
