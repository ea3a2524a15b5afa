//! Common checks of one known value, for [`crate::Rules::check`].
//!
//! A check fails with the words that finish "The value must …". They never quote the value, which
//! may be secret.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use catalog::Check;
use regex_lite::Regex;
use tfplugin::{Number, Value};

use crate::encodings::decode_base64;
use crate::timeouts::parse_duration;

pub type Outcome = Result<(), String>;

/// Fails with `requirement` unless `holds`.
pub fn must(holds: bool, requirement: &str) -> Outcome {
    if holds { Ok(()) } else { Err(requirement.to_owned()) }
}

/// The string has a match of `pattern`. `requirement` says so in words, such as "start with a slash".
pub fn matches(pattern: &'static str, requirement: &'static str) -> impl Fn(&Value) -> Outcome {
    let compiled = OnceLock::new();
    move |value| match compiled.get_or_init(|| Regex::new(pattern)) {
        Ok(regex) => must(regex.is_match(value.text()), requirement),
        Err(error) => Err(format!("match {pattern}, which is a faulty pattern in tfaws ({error})")),
    }
}

/// Lets `""` pass too.
pub fn empty_or(check: impl Fn(&Value) -> Outcome) -> impl Fn(&Value) -> Outcome {
    move |value| if value.is_zero() { Ok(()) } else { check(value) }
}

pub fn either(
    left: impl Fn(&Value) -> Outcome,
    right: impl Fn(&Value) -> Outcome,
) -> impl Fn(&Value) -> Outcome {
    move |value| left(value).or_else(|first| right(value).map_err(|second| format!("{first}, or {second}")))
}

pub fn one_of(values: &'static [&'static str]) -> impl Fn(&Value) -> Outcome {
    move |value| among(values, false, value)
}

/// The length in bytes.
pub fn length(range: RangeInclusive<usize>) -> impl Fn(&Value) -> Outcome {
    move |value| has_length(Some(*range.start()), Some(*range.end()), value)
}

/// A whole number in the range, which may be held as a string.
pub fn between(range: RangeInclusive<i64>) -> impl Fn(&Value) -> Outcome {
    move |value| {
        let number = match value {
            Value::Number(Number::Int(number)) => Some(*number),
            other => other.text().parse().ok(),
        };
        let requirement = format!("be a whole number from {} to {}", range.start(), range.end());
        must(number.is_some_and(|number| range.contains(&number)), &requirement)
    }
}

/// For a number that the schema holds as text, where `""` is unset.
pub fn number(value: &Value) -> Outcome {
    must(value.is_zero() || tfplugin::Number::parse(value.text()).is_some(), "be a number")
}

/// The error of a rule between arguments, shown at `path`.
pub fn invalid(path: &str, detail: impl Into<String>) -> tfplugin::Diagnostic {
    tfplugin::Diagnostic::error("Invalid combination of arguments", detail).at(path)
}

pub fn not_zero(value: &Value) -> Outcome {
    must(!value.is_zero(), if matches!(value, Value::Number(_)) { "not be 0" } else { "not be empty" })
}

pub fn ipv4_address(value: &Value) -> Outcome {
    must(value.text().parse::<Ipv4Addr>().is_ok(), "be an IPv4 address")
}

pub fn ipv6_address(value: &Value) -> Outcome {
    must(value.text().parse::<Ipv6Addr>().is_ok(), "be an IPv6 address")
}

pub fn ip_address(value: &Value) -> Outcome {
    must(value.text().parse::<IpAddr>().is_ok(), "be an IP address")
}

/// An address and the length of its prefix, from `10.0.0.0/16`.
pub fn parse_cidr(text: &str) -> Option<(IpAddr, u32)> {
    let (address, prefix) = text.split_once('/')?;
    let address: IpAddr = address.parse().ok()?;
    let prefix = prefix.parse().ok().filter(|_| !prefix.starts_with('+'))?;
    (prefix <= if address.is_ipv4() { 32 } else { 128 }).then_some((address, prefix))
}

/// A network in CIDR notation, with no bit set after the prefix.
pub fn cidr(value: &Value) -> Outcome {
    let (address, prefix) = parse_cidr(value.text()).ok_or("be a CIDR block, such as 10.0.0.0/16")?;
    let bits = match address {
        IpAddr::V4(address) => u128::from(address.to_bits()) << 96,
        IpAddr::V6(address) => address.to_bits(),
    };
    must(
        bits.checked_shl(prefix).unwrap_or(0) == 0,
        "be a network's own address, with no bit set after the prefix",
    )
}

/// Like [`cidr`], and written in the one way that AWS writes it.
pub fn canonical_cidr(value: &Value) -> Outcome {
    cidr(value)?;
    let canonical = parse_cidr(value.text()).map(|(address, prefix)| format!("{address}/{prefix}"));
    must(canonical.as_deref() == Some(value.text()), "be in lower case, and as short as it can be written")
}

pub fn ipv4_cidr(value: &Value) -> Outcome {
    let is_ipv4 = parse_cidr(value.text()).is_some_and(|(address, _)| address.is_ipv4());
    must(is_ipv4, "be an IPv4 CIDR block, such as 10.0.0.0/16").and_then(|()| cidr(value))
}

pub fn ipv6_cidr(value: &Value) -> Outcome {
    let is_ipv6 = parse_cidr(value.text()).is_some_and(|(address, _)| address.is_ipv6());
    must(is_ipv6, "be an IPv6 CIDR block, such as 2001:db8::/56").and_then(|()| cidr(value))
}

/// A CIDR block's prefix has one of these lengths. Anything but a CIDR block is left to another check.
pub fn prefix_length(lengths: impl Iterator<Item = u32>) -> impl Fn(&Value) -> Outcome {
    let lengths: Vec<u32> = lengths.collect();
    move |value| {
        let fits = parse_cidr(value.text()).is_none_or(|(_, prefix)| lengths.contains(&prefix));
        let words: Vec<String> = lengths.iter().map(|length| format!("/{length}")).collect();
        must(fits, &format!("end in one of {}", words.join(", ")))
    }
}

pub fn account_id(value: &Value) -> Outcome {
    let id = value.text();
    must(id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit()), "be an account's id of 12 digits")
}

pub fn region(value: &Value) -> Outcome {
    matches(r"^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$", "be a region's name")(value)
}

pub fn rfc3339(value: &Value) -> Outcome {
    const PATTERN: &str = concat!(
        r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])",
        r"T([01]\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$",
    );
    static REGEX: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PATTERN).ok());
    must(is_match(&REGEX, value), "be an RFC 3339 time, such as 2030-01-02T15:04:05Z")
}

pub fn duration(value: &Value) -> Outcome {
    must(parse_duration(value.text()).is_some(), "be a duration, such as 30s or 2h45m")
}

pub fn base64(value: &Value) -> Outcome {
    must(decode_base64(value.text()).is_some(), "be Base64")
}

pub fn regex(value: &Value) -> Outcome {
    // Unicode classes are valid, though this engine lacks them.
    let text = value.text().replace(r"\p", "p").replace(r"\P", "P");
    must(Regex::new(&text).is_ok(), "be a regular expression")
}

pub fn json(value: &Value) -> Outcome {
    must(serde_json::from_str::<serde_json::Value>(value.text()).is_ok(), "be JSON")
}

pub fn arn(value: &Value) -> Outcome {
    const PATTERN: &str = concat!(
        r"^arn:aws(-[a-z]+)*:[^:]*:([a-z]{2,4}(-[a-z]+)+-\d{1,2})?:",
        r"(aws|aws-managed|aws-marketplace|partner-managed|third-party|\d{12}|cw[^:]{10})?:(?s:.)",
    );
    static REGEX: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PATTERN).ok());
    must(is_match(&REGEX, value), "be an ARN: arn:partition:service:region:account:resource")
}

/// Applies a check from the catalog.
pub(crate) fn learned(check: &Check, value: &Value, is_legacy: bool) -> Outcome {
    match check {
        Check::OneOf { values, ignore_case } => among(values, *ignore_case, value),
        Check::WholeNumber => must(!matches!(value, Value::Number(Number::Float(_))), "be a whole number"),
        Check::Range { min, max } => in_range(*min, *max, value),
        Check::Length { min, max } => has_length(*min, *max, value),
        Check::Arn | Check::Json if is_legacy && value.is_zero() => Ok(()),
        Check::Arn => arn(value),
        Check::Json => json(value),
        Check::Unlearned => Ok(()),
    }
}

fn is_match(regex: &Option<Regex>, value: &Value) -> bool {
    regex.as_ref().is_some_and(|regex| regex.is_match(value.text()))
}

fn among(values: &[impl AsRef<str>], ignore_case: bool, value: &Value) -> Outcome {
    let text = match value {
        Value::Number(number) => number.to_string(),
        other => other.text().to_owned(),
    };
    let names = || values.iter().map(AsRef::as_ref);
    if names().any(|name| name == text || (ignore_case && name.eq_ignore_ascii_case(&text))) {
        return Ok(());
    }
    let quoted: Vec<String> = names().map(|name| format!("{name:?}")).collect();
    Err(format!("be {}{}", if quoted.len() == 1 { "" } else { "one of " }, quoted.join(", ")))
}

fn in_range(min: Option<f64>, max: Option<f64>, value: &Value) -> Outcome {
    let number = match value {
        Value::Number(number) => *number,
        // A number held as a string is unset when it is empty.
        _ if value.is_zero() => return Ok(()),
        other => Number::parse(other.text()).ok_or("be a number")?,
    };
    within(min, max, number.as_f64()).map_err(|bounds| format!("be {bounds}"))
}

fn has_length(min: Option<usize>, max: Option<usize>, value: &Value) -> Outcome {
    let min = min.filter(|min| *min > 0);
    within(min, max, value.text().len()).map_err(|bounds| format!("be {bounds} characters long"))
}

/// Fails with the bounds in words.
pub(crate) fn within<T: PartialOrd + std::fmt::Display>(
    min: Option<T>,
    max: Option<T>,
    amount: T,
) -> Outcome {
    match (min, max) {
        (Some(min), Some(max)) if amount < min || amount > max => Err(format!("from {min} to {max}")),
        (Some(min), None) if amount < min => Err(format!("at least {min}")),
        (None, Some(max)) if amount > max => Err(format!("at most {max}")),
        _ => Ok(()),
    }
}
