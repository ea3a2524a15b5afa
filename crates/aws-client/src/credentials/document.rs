//! Reads what the sources give: tokens, and credentials as JSON in nearly one form.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::Value;

use super::Credentials;

/// An error gives a position, and quotes nothing.
pub(super) fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
        .map_err(|error| format!("it is not JSON: {error}"))
}

/// The sources differ in the letter case of the names, and in what they call the token and the expiry.
pub(super) fn credentials(document: &Value) -> Result<Credentials, String> {
    let member = |names: &[&str]| {
        let is_named = |name: &str| names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
        let mut members = document.as_object()?.iter();
        members
            .find(|(name, value)| is_named(name) && !value.is_null() && *value != "")
            .map(|(_, value)| value)
    };
    let required = |name| member(&[name]).and_then(Value::as_str).ok_or_else(|| format!("it has no {name}"));
    let token = member(&["SessionToken", "Token"]).and_then(Value::as_str).map(str::to_owned);
    let expiry =
        member(&["Expiration", "ExpiresAt"]).map(|value| time(value).ok_or("its expiry is not a time"));
    Ok(Credentials::new(
        required("AccessKeyId")?,
        required("SecretAccessKey")?,
        token,
        expiry.transpose()?,
        "json",
    ))
}

/// RFC 3339, or milliseconds since 1970.
pub(super) fn time(value: &Value) -> Option<SystemTime> {
    let time = match value.as_str() {
        Some(text) => DateTime::from_str(text, Format::DateTimeWithOffset).ok()?,
        None => DateTime::from_millis(value.as_i64()?),
    };
    time.try_into().ok()
}

/// The time at which something ends that lasts for `seconds` more.
pub(super) fn time_after(seconds: &Value) -> Result<Value, String> {
    let end =
        seconds.as_i64().and_then(|seconds| DateTime::from(SystemTime::now()).secs().checked_add(seconds));
    let text = end.and_then(|end| DateTime::from_secs(end).fmt(Format::DateTime).ok());
    Ok(text.ok_or("AWS did not say when the new token expires")?.into())
}

pub(super) fn text<'a>(document: &'a Value, name: &str) -> Result<&'a str, String> {
    document[name].as_str().ok_or_else(|| format!("there is no {name}"))
}

/// A token that is the whole of a file.
pub(super) fn read_token(path: &Path) -> Result<String, String> {
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read the token in {}: {error}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned())
}
