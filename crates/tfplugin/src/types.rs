//! Terraform's type system.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::{Number, Value, proto};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    Number,
    String,
    Dynamic,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(BTreeMap<String, Type>),
}

/// The types of a function that is not variadic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub returns: Type,
}

impl Signature {
    pub fn of(function: &proto::Function) -> Option<Self> {
        let parameters = function.parameters.iter().map(|parameter| Type::parse(&parameter.r#type));
        let returns = Type::parse(&function.returns.as_ref()?.r#type)?;
        Some(Self { parameters: parameters.collect::<Option<_>>()?, returns })
    }
}

impl Type {
    /// Like [`Self::from_json`], from the bytes that a schema holds.
    pub fn parse(notation: &[u8]) -> Option<Self> {
        Self::from_json(&serde_json::from_slice(notation).ok()?)
    }

    /// Reads the protocol's notation, such as `["list", "string"]`. A tuple has no `Type`.
    pub fn from_json(json: &Json) -> Option<Self> {
        let inner = || Self::from_json(&json[1]).map(Box::new);
        match json.as_str().or(json[0].as_str())? {
            "bool" => Some(Self::Bool),
            "number" => Some(Self::Number),
            "string" => Some(Self::String),
            "dynamic" => Some(Self::Dynamic),
            "list" => inner().map(Self::List),
            "set" => inner().map(Self::Set),
            "map" => inner().map(Self::Map),
            "object" => {
                let attribute = |(name, ty): (&String, &Json)| Some((name.clone(), Self::from_json(ty)?));
                json[1].as_object()?.iter().map(attribute).collect::<Option<_>>().map(Self::Object)
            }
            _ => None,
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Bool => json!("bool"),
            Self::Number => json!("number"),
            Self::String => json!("string"),
            Self::Dynamic => json!("dynamic"),
            Self::List(element) => json!(["list", element.to_json()]),
            Self::Set(element) => json!(["set", element.to_json()]),
            Self::Map(element) => json!(["map", element.to_json()]),
            Self::Object(attributes) => {
                let attributes: Json = attributes.iter().map(|(name, ty)| (name, ty.to_json())).collect();
                json!(["object", attributes])
            }
        }
    }

    /// The type of each element of a list, set or map.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// Gives `value` the form of this type: an object gets exactly its attributes, a set is sorted and loses
    /// its known repeats, and a scalar is converted as Terraform would. What cannot be converted stays as it
    /// is, for the encoder to refuse by its path.
    pub fn conform(&self, value: Value) -> Value {
        match (self, value) {
            (Self::String, Value::Bool(flag)) => flag.to_string().into(),
            (Self::String, Value::Number(number)) => number.to_string().into(),
            (Self::Number | Self::Bool, Value::String(text)) if text.is_empty() => Value::Null,
            (Self::Number, Value::String(text)) => Number::parse(&text).map_or(text.into(), Value::Number),
            (Self::Bool, Value::String(text)) if text == "0" || text == "1" => (text == "1").into(),
            (Self::Bool, Value::String(text)) => text.parse().map_or(text.into(), Value::Bool),
            (Self::List(element), Value::List(items)) => {
                items.into_iter().map(|item| element.conform(item)).collect()
            }
            (Self::Set(element), Value::List(items)) => {
                sorted_set(items.into_iter().map(|item| element.conform(item)).collect())
            }
            (Self::Map(element), Value::Map(entries)) => {
                Value::object(entries.into_iter().map(|(key, item)| (key, element.conform(item))))
            }
            (Self::Object(attributes), Value::Map(mut entries)) => {
                let mut take = |name: &String| entries.remove(name).unwrap_or_default();
                Value::object(attributes.iter().map(|(name, ty)| (name, ty.conform(take(name)))))
            }
            (_, value) => value,
        }
    }
}

/// Two elements with unknown parts may yet differ, so only known repeats are dropped.
pub(crate) fn sorted_set(mut items: Vec<Value>) -> Value {
    items.sort();
    items.dedup_by(|next, kept| next == kept && kept.is_wholly_known());
    Value::List(items)
}
