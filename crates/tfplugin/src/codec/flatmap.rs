//! Reads the states of Terraform 0.11, where an object is one map with keys such as `ingress.1234.from_port`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Error, MAX_DEPTH, fit};
use crate::{Type, Value};

type Flatmap = BTreeMap<String, String>;

/// Keys that `ty` lacks are dropped, and missing ones are null.
pub fn from_flatmap(flat: &Flatmap, ty: &Type) -> Result<Value, Error> {
    fit(ty, gather(flat, "", ty))
}

/// Unchecked, and with the top-level attributes that `ty` lacks, whose types are inferred from their keys.
pub fn loose_flatmap(flat: &Flatmap, ty: &Type) -> Value {
    let mut object = gather(flat, "", ty);
    for name in parts(flat, "") {
        if !object.entries().contains_key(name) {
            object.insert(name, inferred(flat, name, MAX_DEPTH));
        }
    }
    object
}

fn gather(flat: &Flatmap, key: &str, ty: &Type) -> Value {
    let child = |name: &str, ty| gather(flat, &join(key, name), ty);
    match ty {
        Type::Bool | Type::Number | Type::String | Type::Dynamic => flat.get(key).cloned().into(),
        // A flatmap cannot say that an object is null.
        Type::Object(attributes) => {
            Value::object(attributes.iter().map(|(name, ty)| (name, child(name, ty))))
        }
        _ if keys_under(flat, key).next().is_none() => Value::Null,
        // A map held only scalars, and its keys may have dots.
        Type::Map(element) => Value::object(members(flat, key).map(|name| (name, child(name, element)))),
        Type::List(element) | Type::Set(element) => {
            parts(flat, key).map(|index| child(index, element)).collect()
        }
    }
}

fn inferred(flat: &Flatmap, key: &str, depth: usize) -> Value {
    let child = |name: &str| inferred(flat, &join(key, name), depth - 1);
    match flat.get(key) {
        Some(text) => text.as_str().into(),
        None if depth == 0 => Value::Null,
        None if flat.contains_key(&join(key, "#")) => parts(flat, key).map(child).collect(),
        None => Value::object(parts(flat, key).map(|name| (name, child(name)))),
    }
}

fn join(key: &str, name: &str) -> String {
    if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") }
}

/// What follows `key` in each key under it.
fn keys_under<'a>(flat: &'a Flatmap, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let prefix = join(key, "");
    flat.range(prefix.clone()..).map_while(move |(key, _)| key.strip_prefix(&prefix))
}

/// Without `#` and `%`, which hold a collection's size.
fn members<'a>(flat: &'a Flatmap, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    keys_under(flat, key).filter(|rest| !matches!(*rest, "#" | "%"))
}

/// The names or indexes one level under `key`, with indexes in numeric order.
fn parts<'a>(flat: &'a Flatmap, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let firsts = members(flat, key).filter_map(|rest| rest.split('.').next());
    let sorted: BTreeSet<_> = firsts.map(|part| (part.len(), part)).collect();
    sorted.into_iter().map(|(_, part)| part)
}
