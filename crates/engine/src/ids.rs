//! Ids and import ids that are several attributes with a separator between them.

use tfplugin::{Type, Value};

use crate::declare::Paths;
use crate::{Error, Result};

/// Makes an id of the attributes' values.
pub fn joined(attributes: Paths, separator: &'static str) -> impl Fn(&Value) -> String {
    move |object| {
        let text = |attribute: &&str| Type::String.conform(object.at(attribute).clone()).text().to_owned();
        attributes.iter().map(text).collect::<Vec<_>>().join(separator)
    }
}

/// Like [`joined`], leaving out the attributes that are not set.
pub fn joined_if_set(attributes: Paths, separator: &'static str) -> impl Fn(&Value) -> String {
    move |object| {
        let texts = attributes.iter().map(|attribute| object.at(attribute).text());
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(separator)
    }
}

/// For an `id` that finds nothing, and that only a read gives. Until then, this attribute stands in.
pub fn held_or(attribute: &'static str) -> impl Fn(&Value) -> String {
    move |object| object.get(if object.get("id").is_set() { "id" } else { attribute }).text().to_owned()
}

/// Takes an id apart. No part may be empty, and only the last may hold the separator.
pub fn split(attributes: Paths, separator: &'static str) -> impl Fn(&str) -> Result<Value> {
    move |id| {
        let parts: Vec<&str> = id.splitn(attributes.len(), separator).collect();
        if parts.len() < attributes.len() || parts.contains(&"") {
            return Err(Error::Failed(format!(
                "{id:?} is not {}.",
                attributes.join(separator).to_uppercase()
            )));
        }
        Ok(Value::object(attributes.iter().copied().zip(parts.into_iter().map(Value::from))))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const KEY: Paths = &["role", "policy_arn"];

    #[test]
    fn the_last_part_may_hold_the_separator() {
        let object = Value::from(json!({"role": "web", "policy_arn": "arn:aws:iam::aws:policy/a/b"}));
        assert_eq!(split(KEY, "/")(&joined(KEY, "/")(&object)).unwrap(), object);
    }

    #[test]
    fn a_missing_or_empty_part_names_the_form() {
        for id in ["", "web", "web/", "/arn"] {
            assert!(split(KEY, "/")(id).unwrap_err().to_string().ends_with("is not ROLE/POLICY_ARN."));
        }
    }
}
