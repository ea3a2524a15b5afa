//! Text that AWS takes and returns in Base64.

use planner::encodings::decode_base64;
use serde_json::Value as Json;
use tfplugin::Value;

pub use super::blob::encode as to_aws;

/// What is not text in Base64 stays as it is.
pub fn from_aws(encoded: &Json) -> Value {
    let decoded = encoded.as_str().and_then(decode_base64).and_then(|bytes| String::from_utf8(bytes).ok());
    decoded.map_or_else(|| encoded.into(), Value::from)
}
