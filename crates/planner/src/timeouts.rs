//! The `timeouts` block, and the private state in which Legacy types keep it for a later delete.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value as Json, json};
use tfplugin::{Diagnostic, Path, Value};

use crate::Planner;

/// The peer's key for timeouts in private state.
const KEY: &str = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";
const FALLBACK: Duration = Duration::from_secs(20 * 60);
const NANOSECONDS: [(&str, f64); 8] =
    [("ns", 1.0), ("us", 1e3), ("µs", 1e3), ("μs", 1e3), ("ms", 1e6), ("s", 1e9), ("m", 60e9), ("h", 3600e9)];

impl Planner<'_> {
    /// How long `action` (`create`, `read`, `update` or `delete`) may take.
    pub fn timeout(&self, action: &str, state: &Value, private: &[u8]) -> Duration {
        let remembered = || {
            let private: Json = serde_json::from_slice(private).ok()?;
            let nanoseconds = private.get(KEY)?.get(action)?.as_f64()?;
            Some(Duration::from_nanos(nanoseconds as u64))
        };
        let default = || self.default_timeouts().get(action).copied();
        configured(action, state).or_else(remembered).or_else(default).unwrap_or(FALLBACK)
    }

    fn default_timeouts(&self) -> BTreeMap<&str, Duration> {
        let learned = self.schema.timeouts.iter().map(|(action, timeout)| (action.as_str(), *timeout));
        learned.chain(self.rules.timeouts.iter().copied()).collect()
    }

    /// The private state that the peer stores beside `state` after an apply or an import.
    pub fn private(&self, state: &Value) -> Vec<u8> {
        if !self.is_legacy() {
            return Vec::new();
        }
        let mut timeouts = Map::new();
        for (action, default) in self.default_timeouts() {
            let nanoseconds = configured(action, state).unwrap_or(default).as_nanos();
            timeouts.insert(action.to_owned(), json!(u64::try_from(nanoseconds).unwrap_or(u64::MAX)));
        }
        let mut private = Json::Null;
        if !timeouts.is_empty() {
            private[KEY] = Json::Object(timeouts);
        }
        if self.schema.version > 0 {
            private["schema_version"] = json!(self.schema.version.to_string());
        }
        private.to_string().into_bytes()
    }
}

fn configured(action: &str, state: &Value) -> Option<Duration> {
    parse_duration(state.get("timeouts").get(action).text())
}

/// An error for each timeout that is not a duration.
pub(crate) fn errors(config: &Value) -> impl Iterator<Item = Diagnostic> {
    config.get("timeouts").entries().iter().filter_map(|(action, value)| match value {
        Value::String(text) if parse_duration(text).is_none() => {
            let detail =
                format!("timeouts.{action} must be a duration such as \"30s\" or \"2h45m\", not {text:?}.");
            Some(Diagnostic::error("Invalid timeout", detail).at(Path::from("timeouts").attribute(action)))
        }
        _ => None,
    })
}

/// Reads a duration as Go writes it, such as `1h30m` or `1.5h`. A negative one is zero.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(Duration::ZERO);
    }
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut total = 0.0;
    loop {
        let (number, tail) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let (_, scale) = NANOSECONDS.iter().find(|(name, _)| *name == unit)?;
        total += number.parse::<f64>().ok()? * scale;
        rest = tail;
        if rest.is_empty() {
            break;
        }
    }
    let total = if text.starts_with('-') { 0.0 } else { total };
    (total < i64::MAX as f64).then(|| Duration::from_nanos(total.round() as u64))
}
