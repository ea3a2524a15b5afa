//! Every update in this API is a list of patch operations, whose values are all text.

use engine::{Call, Context, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::{Type, Value};

/// An attribute, the pointer to it in AWS's object, and how it changes.
pub type Field = (&'static str, &'static str, Edit);
/// Makes the operations that take a value from old to new, at a pointer.
pub type Edit = fn(&str, &Value, &Value) -> Vec<Json>;

/// An update with the operations of each field that has changed, in their order.
pub fn update(operation: &'static str, fields: &'static [Field]) -> Call {
    by_hand(operation, fields, move |cx, input| send(cx, operation, input, fields))
}

/// Like [`update`], where `sender` makes the call.
pub fn by_hand<Running: Future<Output = Result<Json>> + Send + 'static>(
    operation: &'static str,
    fields: &'static [Field],
    sender: impl Fn(Context, Json) -> Running + Send + Sync + 'static,
) -> Call {
    let paths: &[&str] = fields.iter().map(|(path, ..)| *path).collect::<Vec<_>>().leak();
    call(operation).sends_changed(paths).via(paths, sender)
}

pub async fn send(cx: Context, operation: &'static str, input: Json, fields: &[Field]) -> Result<Json> {
    let changed = fields.iter().filter(|(path, ..)| cx.changed(path));
    apply(&cx, operation, input, between(changed, &cx.prior, &cx.object)).await
}

/// Makes no call if there is nothing to do.
pub async fn apply(
    cx: &Context,
    operation: &'static str,
    mut input: Json,
    operations: Vec<Json>,
) -> Result<Json> {
    if operations.is_empty() {
        return Ok(Json::Null);
    }
    input["patchOperations"] = operations.into();
    cx.call(operation, input).await
}

pub fn between<'a>(fields: impl IntoIterator<Item = &'a Field>, old: &Value, new: &Value) -> Vec<Json> {
    fields.into_iter().flat_map(|(path, pointer, edit)| edit(pointer, old.at(path), new.at(path))).collect()
}

pub fn operation(kind: &str, pointer: &str, value: &Value) -> Json {
    json!({"op": kind, "path": pointer, "value": Type::String.conform(value.clone()).to_json()})
}

pub fn remove(pointer: &str) -> Json {
    json!({"op": "remove", "path": pointer})
}

/// A single value. One that is no longer set is replaced with a zero.
pub fn replace(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    let value = match (old, new.first()) {
        (Value::Bool(_), Value::Null) => false.into(),
        (Value::Number(_), Value::Null) => 0.into(),
        (_, Value::Null) => "".into(),
        (_, value) => value.clone(),
    };
    vec![operation("replace", pointer, &value)]
}

/// A single value that AWS cannot unset.
pub fn replace_if_set(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    if new.is_null() { Vec::new() } else { replace(pointer, old, new) }
}

/// A block that is removed whole. Its attributes are fields of their own.
pub fn remove_if_unset(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    if old.is_set() && !new.is_set() { vec![remove(pointer)] } else { Vec::new() }
}

/// A single value that is added and removed.
pub fn optional(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    match (old.is_set(), new.is_set()) {
        (true, true) => replace(pointer, old, new),
        (false, true) => vec![operation("add", pointer, new)],
        (_, false) => remove_if_unset(pointer, old, new),
    }
}

pub fn map(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    entries(pointer, old, new, "add")
}

/// A map that takes a new entry by `replace`.
pub fn variables(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    entries(pointer, old, new, "replace")
}

fn entries(pointer: &str, old: &Value, new: &Value, add: &str) -> Vec<Json> {
    let removed = old.entries().keys().filter(|key| new.get(key).is_null());
    let written = new.entries().iter().filter(|(key, value)| old.get(key) != *value).map(|(key, value)| {
        operation(if old.get(key).is_null() { add } else { "replace" }, &under(pointer, key), value)
    });
    removed.map(|key| remove(&under(pointer, key))).chain(written).collect()
}

/// A list whose items are named in the pointer. AWS keeps them in the order in which they were added.
pub fn names(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    let in_place = old.items().iter().zip(new.items()).take_while(|(old, new)| old == new).count();
    let removed = old.items().iter().skip(in_place).map(|name| remove(&under(pointer, name.text())));
    let added = new.items().iter().skip(in_place);
    removed.chain(added.map(|name| operation("add", &under(pointer, name.text()), &Value::Null))).collect()
}

/// A set whose items are the operations' values. Some may never be empty, so additions come first.
pub fn set(pointer: &str, old: &Value, new: &Value) -> Vec<Json> {
    let only_in = |kind: &str, these: &Value, those: &Value| -> Vec<Json> {
        let items = these.items().iter().filter(|item| !those.items().contains(item));
        items.map(|item| operation(kind, pointer, item)).collect()
    };
    [only_in("add", new, old), only_in("remove", old, new)].concat()
}

fn under(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_escaped_and_an_unchanged_entry_is_left_alone() {
        let old = Value::from(json!({"text/html": "a", "kept": true}));
        let new = Value::from(json!({"a~/b": false, "kept": true}));
        let expected = json!([
            {"op": "remove", "path": "/models/text~1html"},
            {"op": "add", "path": "/models/a~0~1b", "value": "false"},
        ]);
        assert_eq!(Json::from(map("/models", &old, &new)), expected);
    }
}
