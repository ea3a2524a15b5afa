//! Checks a freshly read value against its type, and gives it that type's form.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{Error, expected};
use crate::types::sorted_set;
use crate::{Number, Step, Type, Value};

/// An object loses the attributes that `ty` lacks, and its missing ones are null.
pub fn fit(ty: &Type, value: Value) -> Result<Value, Error> {
    match (ty, value) {
        (_, value @ (Value::Null | Value::Unknown)) => Ok(value),
        (Type::List(element), Value::List(items)) => {
            let fitted = |(index, item)| fit(element, item).map_err(|error| error.inside(Step::Index(index)));
            items.into_iter().enumerate().map(fitted).collect()
        }
        (Type::Set(element), Value::List(items)) => {
            let fitted = |item| fit(element, item).map_err(|error| error.inside(Step::Element(Value::Null)));
            items.into_iter().map(fitted).collect::<Result<_, _>>().map(sorted_set)
        }
        (Type::Map(element), Value::Map(entries)) => {
            let fitted = |(key, item)| match fit(element, item) {
                Ok(item) => Ok((key, item)),
                Err(error) => Err(error.inside(Step::Key(key))),
            };
            entries.into_iter().map(fitted).collect::<Result<_, _>>().map(Value::Map)
        }
        (Type::Object(attributes), Value::Map(entries)) => fit_object(attributes, entries),
        (Type::Dynamic, Value::Map(mut pair)) if pair.contains_key("type") => {
            let value = pair.remove("value").unwrap_or_default();
            Ok(fit_dynamic(&pair["type"].to_json(), value))
        }
        // Converting a scalar is how a number too big or too exact for msgpack arrives.
        (_, value) => match (ty, ty.conform(value)) {
            (Type::Bool, value @ (Value::Bool(_) | Value::Null))
            | (Type::Number, value @ (Value::Number(_) | Value::Null))
            | (Type::String, value @ Value::String(_)) => Ok(value),
            _ => Err(expected(ty).into()),
        },
    }
}

fn fit_object(
    attributes: &BTreeMap<String, Type>,
    mut entries: BTreeMap<String, Value>,
) -> Result<Value, Error> {
    let fitted = |(name, ty): (&String, &Type)| {
        let (name, value) = entries.remove_entry(name).unwrap_or_else(|| (name.clone(), Value::Null));
        match fit(ty, value) {
            Ok(value) => Ok((name, value)),
            Err(error) => Err(error.inside(Step::Attribute(name))),
        }
    };
    attributes.iter().map(fitted).collect::<Result<_, _>>().map(Value::Map)
}

/// Follows the type in its JSON notation, since a dynamic value may hold tuples, which `Type` lacks.
fn fit_dynamic(ty: &Json, value: Value) -> Value {
    let (kind, inner) = (ty[0].as_str(), &ty[1]);
    match value {
        Value::String(text) if ty == "number" => Number::parse(&text).map_or(text.into(), Value::Number),
        Value::List(items) if kind == Some("set") => {
            sorted_set(items.into_iter().map(|item| fit_dynamic(inner, item)).collect())
        }
        Value::List(items) => {
            let type_at = |index: usize| if kind == Some("tuple") { &inner[index] } else { inner };
            items.into_iter().enumerate().map(|(index, item)| fit_dynamic(type_at(index), item)).collect()
        }
        Value::Map(entries) => Value::object(entries.into_iter().map(|(key, item)| {
            let item = fit_dynamic(if kind == Some("object") { &inner[&key] } else { inner }, item);
            (key, item)
        })),
        other => other,
    }
}
