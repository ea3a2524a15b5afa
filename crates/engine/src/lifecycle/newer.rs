//! Tells an attribute that a later release of the peer added from one that an earlier release had.
//!
//! A state does not say which release wrote it. Both CLIs drop unknown attributes before they call a provider,
//! so this guards only those who read the state themselves.

use std::collections::BTreeSet;

use catalog::{Dialect, Field, Schema};
use tfplugin::Value;

use crate::paths::join;

/// Fails if `state`, which has today's schema version, holds a value that only a later release knows.
pub(super) fn refuse_losses(schema: &Schema, state: &Value) -> Result<(), String> {
    // Every release since 6.0 stores the attribute, if only as null.
    if schema.field("region").is_some() && !state.entries().contains_key("region") {
        return Ok(());
    }
    let mut unknown = BTreeSet::new();
    collect(&schema.fields, schema.dialect, state, "", &mut unknown);
    let lost: Vec<String> =
        unknown.into_iter().filter(|path| !catalog::is_retired(&schema.name, path)).collect();
    if lost.is_empty() {
        return Ok(());
    }
    Err(format!(
        "A later release of the provider wrote it, and this one would drop the value of {}. \
         Stay with that release for this state.",
        lost.join(", ")
    ))
}

/// Finds the paths that hold a value, and that `fields` lack.
fn collect(fields: &[Field], dialect: Dialect, value: &Value, parent: &str, unknown: &mut BTreeSet<String>) {
    for element in value.items() {
        collect(fields, dialect, element, parent, unknown);
    }
    for (name, inner) in value.entries() {
        match Field::find(fields, name) {
            Some(field) if field.fields.is_empty() => {}
            Some(field) => collect(&field.fields, dialect, inner, &join(parent, name), unknown),
            None if holds_value(dialect, inner) => drop(unknown.insert(join(parent, name))),
            None => {}
        }
    }
}

/// The legacy dialect stores a zero for what is unset.
fn holds_value(dialect: Dialect, value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(|item| holds_value(dialect, item)),
        Value::Map(entries) => entries.values().any(|item| holds_value(dialect, item)),
        scalar if dialect == Dialect::Legacy => scalar.is_set(),
        scalar => !scalar.is_null(),
    }
}
