//! Text attributes whose members are blobs.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use engine::Definition;
use serde_json::Value as Json;
use tfplugin::Value;

/// The attribute holds as plain text what its member holds as bytes.
pub fn text(definition: Definition, path: &'static str) -> Definition {
    definition.convert(path, encode, decode)
}

pub fn encode(text: &Value) -> Json {
    STANDARD.encode(text.text()).into()
}

pub fn decode(blob: &Json) -> Value {
    let bytes = STANDARD.decode(blob.as_str().unwrap_or_default()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned().into()
}
