//! JSON documents held in string attributes.

use engine::Definition;
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

/// The rules of an attribute that holds a document.
pub fn rules(rules: Rules, path: &str) -> Rules {
    rules.normalise(path, normalise).same_when(path, same)
}

/// The attribute's member is a document as text, which is stored in its normal form.
pub fn document(definition: Definition, path: &'static str) -> Definition {
    definition.convert(path, Value::to_json, |held| normalise(&held.into()))
}

/// The form in which the peer stores a document: no spaces, sorted keys. Anything else stays as it is.
pub fn normalise(document: &Value) -> Value {
    match serde_json::from_str::<Json>(document.text()) {
        Ok(parsed) => escape_markup(&parsed.to_string()).into(),
        Err(_) => document.clone(),
    }
}

pub fn same(left: &Value, right: &Value) -> bool {
    normalise(left) == normalise(right)
}

/// Whether some object in a valid document has two members of one name. Parsing keeps one, and so loses a colon.
pub fn repeats_a_key(document: &str) -> bool {
    let members = |text: &str| {
        let unescaped = text.replace(r"\\", "").replace("\\\"", "");
        unescaped.split('"').step_by(2).map(|outside| outside.matches(':').count()).sum::<usize>()
    };
    serde_json::from_str::<Json>(document)
        .is_ok_and(|parsed| members(&parsed.to_string()) < members(document))
}

/// Only to match the peer, whose JSON writer escapes these characters.
pub fn escape_markup(json: &str) -> String {
    let escapes = ['&', '<', '>', '\u{2028}', '\u{2029}'];
    escapes
        .iter()
        .fold(json.to_owned(), |json, raw| json.replace(*raw, &format!("\\u{:04x}", u32::from(*raw))))
}
