//! The provider's settings for the client: endpoints, retries and the user agent.

use aws_client::{RetryMode, Settings};
use tfplugin::Diagnostic;

use super::options::texts;
use super::{Options, endpoints, invalid};

pub fn client(options: &Options, cli_version: &str) -> Result<Settings, Diagnostic> {
    let defaults = Settings::default();
    Ok(Settings {
        endpoints: endpoints::resolve(options)?,
        use_fips: options.switch("use_fips_endpoint", "AWS_USE_FIPS_ENDPOINT")?,
        use_dual_stack: options.switch("use_dualstack_endpoint", "AWS_USE_DUALSTACK_ENDPOINT")?,
        s3_use_path_style: options.is_on("s3_use_path_style"),
        s3_use_global_endpoint: s3_use_global_endpoint(options)?,
        max_attempts: max_attempts(options)?.unwrap_or(defaults.max_attempts),
        retry_quota: retry_quota(options),
        retry_mode: retry_mode(options)?,
        user_agent: user_agent(options, format!("{} Terraform/{cli_version}", defaults.user_agent))?,
    })
}

/// As in the peer, the global endpoint is the default.
fn s3_use_global_endpoint(options: &Options) -> Result<bool, Diagnostic> {
    let name = "s3_us_east_1_regional_endpoint";
    match options.setting(name, &["AWS_S3_US_EAST_1_REGIONAL_ENDPOINT"]).map(str::to_lowercase).as_deref() {
        Some("legacy") | None => Ok(true),
        Some("regional") => Ok(false),
        Some(other) => Err(invalid(name, format!("It must be \"legacy\" or \"regional\", not {other:?}."))),
    }
}

/// To the peer, zero is the same as unset.
fn max_attempts(options: &Options) -> Result<Option<u32>, Diagnostic> {
    let retries = u32::try_from(options.block.get("max_retries").int());
    let retries =
        retries.map_err(|_| invalid("max_retries", "It must be a whole number, and not negative."))?;
    if retries > 0 {
        return Ok(Some(retries.saturating_add(1)));
    }
    let attempts =
        options.outside_block(&["AWS_MAX_ATTEMPTS"], "max_attempts").map(str::parse::<u32>).transpose();
    let attempts = attempts.map_err(|_| {
        Diagnostic::error(
            "Invalid number of attempts",
            "AWS_MAX_ATTEMPTS and max_attempts take a whole number.",
        )
    })?;
    Ok(attempts.filter(|attempts| *attempts > 0))
}

/// To the peer, only a positive capacity is a limit.
fn retry_quota(options: &Options) -> Option<u32> {
    let capacity = options.block.get("token_bucket_rate_limiter_capacity").int();
    (capacity > 0).then(|| u32::try_from(capacity).unwrap_or(u32::MAX))
}

fn retry_mode(options: &Options) -> Result<RetryMode, Diagnostic> {
    match options.setting("retry_mode", &["AWS_RETRY_MODE"]) {
        Some("adaptive") => Ok(RetryMode::Adaptive),
        Some("standard") | None => Ok(RetryMode::Standard),
        Some(other) => {
            Err(invalid("retry_mode", format!("It must be \"standard\" or \"adaptive\", not {other:?}.")))
        }
    }
}

fn user_agent(options: &Options, ours: String) -> Result<String, Diagnostic> {
    let mut products = vec![ours];
    products
        .extend(options.outside_block(&["AWS_SDK_UA_APP_ID"], "sdk_ua_app_id").map(|id| format!("app/{id}")));
    products.extend(texts(options.block.get("user_agent")));
    products.extend(options.environment.get("TF_APPEND_USER_AGENT").map(|text| text.trim().to_owned()));
    let user_agent = products.join(" ");
    if user_agent.contains(char::is_control) {
        return Err(invalid(
            "user_agent",
            "Neither it nor TF_APPEND_USER_AGENT may hold a control character.",
        ));
    }
    Ok(user_agent)
}
