//! Times, which AWS returns in UTC however they were written.

use jiff::Timestamp;
use tfplugin::Value;

pub fn same(left: &Value, right: &Value) -> bool {
    let instant = |time: &Value| time.text().parse::<Timestamp>().ok();
    instant(left).is_some() && instant(left) == instant(right)
}

/// How the peer stores a few times: `2030-01-02 15:04:05 +0000 UTC`.
pub fn as_go_prints_it(time: &serde_json::Value) -> Value {
    let time = time.as_str().and_then(|time| time.parse::<Timestamp>().ok());
    time.map(|time| time.to_string().replace('T', " ").replace('Z', " +0000 UTC")).into()
}
