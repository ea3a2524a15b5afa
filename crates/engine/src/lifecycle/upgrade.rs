//! Reads an object as any earlier release of the peer stored it.

use catalog::{Field, Schema};
use tfplugin::{Diagnostic, RawState, Type, Value, codec};

use super::newer;
use crate::Implemented;

/// Gives the state under today's schema. Fails rather than guess at a version, or drop a later release's value.
///
/// `ty` is needed only for an earlier schema version, so a `removed` block can forget an object of any type.
pub fn upgrade_state(
    schema: &Schema,
    ty: Option<Implemented>,
    version: i64,
    raw: &RawState,
) -> Result<Value, Diagnostic> {
    let upgrade = || {
        let mut state = raw.loosely(&schema.ty).map_err(misfit)?;
        refuse_later(version, schema.version)?;
        match (raw, version == schema.version) {
            (RawState::Json(_), true) => newer::refuse_losses(schema, &state)?,
            // Only to match the peer. Terraform 0.11 kept its timeouts elsewhere, so the block is empty.
            (RawState::Flatmap(_), false) => state.insert("timeouts", Value::Null),
            _ => {}
        }
        if matches!(raw, RawState::Flatmap(_)) {
            type_scalars(schema, &mut state);
        }
        for from in version..schema.version {
            upgrader(ty, from)?(&mut state);
        }
        let mut state = codec::fit(&schema.ty, state).map_err(misfit)?;
        tidy(&schema.fields, &mut state);
        Ok(schema.ty.conform(state))
    };
    upgrade().map_err(|cause: String| unreadable("state", schema, cause))
}

/// An identity is picked out of the state again at each read, so an old one only has to take today's form.
pub fn upgrade_identity(schema: &Schema, version: i64, raw: &RawState) -> Result<Value, Diagnostic> {
    // The CLI asks even about an object that was stored without one.
    if matches!(raw, RawState::Json(bytes) if bytes.is_empty()) {
        return Ok(Value::Null);
    }
    let upgrade = || {
        let identity = schema.identity.as_ref().ok_or("A later release of the provider wrote it.")?;
        refuse_later(version, identity.version)?;
        raw.decode(&identity.ty).map_err(misfit)
    };
    upgrade().map_err(|cause| unreadable("identity", schema, cause))
}

fn refuse_later(stored: i64, known: i64) -> Result<(), String> {
    if stored > known {
        return Err(format!(
            "A later release of the provider wrote it, with schema version {stored}. This one knows {known}."
        ));
    }
    Ok(())
}

fn upgrader(ty: Option<Implemented>, from: i64) -> Result<fn(&mut Value), String> {
    let found = ty.and_then(|ty| ty.definition.upgraders.iter().find(|(version, _)| *version == from));
    found.map(|(_, edit)| *edit).ok_or_else(|| {
        format!(
            "tfaws cannot upgrade schema version {from} of this type. Run `terraform apply -refresh-only` once \
             with hashicorp/aws, which can."
        )
    })
}

/// A flat map holds even flags and numbers as text, and an upgrade may go by their values.
fn type_scalars(schema: &Schema, state: &mut Value) {
    for field in schema.fields.iter().filter(|field| matches!(field.ty, Type::Bool | Type::Number)) {
        if state.get(&field.name).is_set() {
            state.insert(&field.name, field.ty.conform(state.get(&field.name).clone()));
        }
    }
}

/// No state holds a write-only value. A block that was added since is empty.
fn tidy(fields: &[Field], value: &mut Value) {
    match value {
        Value::List(elements) => elements.iter_mut().for_each(|element| tidy(fields, element)),
        Value::Map(entries) => {
            for field in fields {
                let Some(inner) = entries.get_mut(&field.name) else { continue };
                let is_repeated = field.is_block && matches!(field.ty, Type::List(_) | Type::Set(_));
                match inner {
                    _ if field.write_only => *inner = Value::Null,
                    Value::Null if is_repeated => *inner = Value::List(Vec::new()),
                    _ => tidy(&field.fields, inner),
                }
            }
        }
        _ => {}
    }
}

fn misfit(error: codec::Error) -> String {
    format!("It does not fit the schema: {error}.")
}

fn unreadable(what: &str, schema: &Schema, cause: String) -> Diagnostic {
    Diagnostic::error(format!("Cannot read the {what} of {}", schema.name), cause)
}
