//! Dotted paths into AWS's documents and Terraform's values.

use catalog::Field;
use serde_json::Value as Json;
use tfplugin::{Type, Value};

static NULL: Json = Json::Null;

/// Reads a reply by a dotted path of member names, passing through lists. The empty path is the reply itself.
pub trait JsonExt {
    /// Every value at the path, with lists flattened.
    fn all(&self, path: &str) -> Vec<&Json>;

    /// The first value at the path, or null.
    fn at(&self, path: &str) -> &Json {
        self.all(path).first().copied().unwrap_or(&NULL)
    }

    /// The text at the path, or `""`.
    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }
}

impl JsonExt for Json {
    fn all(&self, path: &str) -> Vec<&Json> {
        gather(self, path.split('.').filter(|name| !name.is_empty()))
    }
}

pub(crate) fn gather<'a, 'n>(json: &'a Json, names: impl Iterator<Item = &'n str>) -> Vec<&'a Json> {
    let mut found = elements(json).iter().collect::<Vec<_>>();
    for name in names {
        found = found.into_iter().flat_map(|parent| elements(&parent[name])).collect();
    }
    found
}

/// Like [`JsonExt::all`], without a copy: a listing can be very large.
pub(crate) fn take_all(json: Json, path: &str) -> Vec<Json> {
    let owned_elements = |json| match json {
        Json::Null => Vec::new(),
        Json::Array(items) => items,
        single => vec![single],
    };
    let mut found = owned_elements(json);
    for name in path.split('.').filter(|name| !name.is_empty()) {
        let members = found.iter_mut().filter_map(|parent| parent.get_mut(name).map(Json::take));
        found = members.flat_map(owned_elements).collect();
    }
    found
}

/// Whether `test` holds of some text in `json`, at any depth.
pub(crate) fn any_text(json: &Json, test: &impl Fn(&str) -> bool) -> bool {
    match json {
        Json::Array(items) => items.iter().any(|item| any_text(item, test)),
        Json::Object(members) => members.values().any(|member| any_text(member, test)),
        other => other.as_str().is_some_and(test),
    }
}

fn elements(json: &Json) -> &[Json] {
    match json {
        Json::Null => &[],
        Json::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

/// Whether `path` is `parent` or lies under it.
pub(crate) fn is_within(path: &str, parent: &str) -> bool {
    path.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Whether either path holds the other.
pub(crate) fn overlaps(left: &str, right: &str) -> bool {
    is_within(left, right) || is_within(right, left)
}

pub(crate) fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

/// The top-level attribute that a path lies in.
pub(crate) fn root(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

pub(crate) fn is_collection(ty: &Type) -> bool {
    matches!(ty, Type::List(_) | Type::Set(_))
}

/// Sets a value, making a single element for each block on the way.
pub(crate) fn set_at(object: &mut Value, fields: &[Field], path: &str, value: Value) {
    let Some((name, rest)) = path.split_once('.') else {
        return object.insert(path, value);
    };
    let Some(field) = Field::find(fields, name) else { return };
    let mut element = object.get(name).first().clone();
    set_at(&mut element, &field.fields, rest, value);
    object.insert(name, if is_collection(&field.ty) { Value::List(vec![element]) } else { element });
}

/// Copies the value at `path` from one object to another, pairing the elements of blocks by position.
pub(crate) fn copy_at(from: &Value, to: &mut Value, path: &str) {
    match (to, path.split_once('.')) {
        (Value::List(elements), _) => {
            for (source, element) in from.items().iter().zip(elements) {
                copy_at(source, element, path);
            }
        }
        (Value::Map(entries), Some((name, rest))) => {
            if let Some(inner) = entries.get_mut(name) {
                copy_at(from.get(name), inner, rest);
            }
        }
        (object @ Value::Map(_), None) => object.insert(path, from.get(path)),
        _ => {}
    }
}

/// Sets each top-level entry of `patch` in `object`.
pub(crate) fn overlay(object: &mut Value, patch: Value) {
    if let Value::Map(entries) = patch {
        for (name, value) in entries {
            object.insert(&name, value);
        }
    }
}
