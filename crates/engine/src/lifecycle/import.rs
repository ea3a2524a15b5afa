//! Turns an import id or an identity into the state that the first read starts from.

use std::sync::Arc;

use catalog::Dialect;
use tfplugin::{Diagnostic, Value};

use super::{Outcome, finish};
use crate::home::Home;
use crate::paths::overlay;
use crate::{Arn, Context, Error, Implemented, Result, Session, mapping, minutes};

#[derive(Clone, Copy)]
pub enum ImportKey<'a> {
    /// The id, perhaps followed by `@` and a region.
    Id(&'a str),
    Identity(&'a Value),
}

impl Session {
    pub fn import(self: &Arc<Self>, ty: Implemented, key: ImportKey) -> Outcome {
        let identity = match key {
            ImportKey::Identity(identity) => identity,
            ImportKey::Id(_) => &Value::Null,
        };
        let found = stub(self, ty, key).and_then(|state| Ok((Home::of(self, ty, &state, identity)?, state)));
        match found {
            Ok((home, state)) => {
                let cx = Context::new(self, ty, state.clone(), &home.region, minutes(0));
                finish(&cx, "import", state, identity, Ok(()))
            }
            Err(error) => Outcome {
                state: Value::Null,
                identity: Value::Null,
                diagnostics: vec![Diagnostic::error(
                    format!("Cannot import {}", ty.name()),
                    error.to_string(),
                )],
            },
        }
    }
}

fn stub(session: &Session, ty: Implemented, key: ImportKey) -> Result<Value> {
    match key {
        ImportKey::Id(id) => stub_with(session, ty, from_id(ty, id)?, false),
        ImportKey::Identity(identity) => {
            stub_with(session, ty, from_identity(ty, identity), ty.definition.has_no_id_by_identity)
        }
    }
}

/// The state that the `given` attributes imply.
pub(super) fn stub_with(session: &Session, ty: Implemented, given: Value, has_no_id: bool) -> Result<Value> {
    let definition = ty.definition;
    let mut state = Value::object(definition.import_seeds.iter().cloned());
    overlay(&mut state, given);
    if has_no_id {
        state.insert("id", "");
    } else if let Some(compose) = &definition.compose_id {
        state.insert("id", compose(&state));
    } else if let Some(name) = definition.id_attribute.filter(|name| state.get(name).is_set()) {
        state.insert("id", state.get(name).clone());
    } else if !state.get("id").is_set() && definition.singleton_id.is_none() {
        state.insert("id", identifying_value(ty, &state)?);
    }
    if let Some(attribute) = definition.id_attribute {
        state.insert(attribute, state.get("id").clone());
    }
    if let Some(home) = definition.home.filter(|home| home.attribute == "arn")
        && Arn::parse(state.get("id").text()).is_some()
    {
        state.insert(home.attribute, state.get("id").clone());
    }
    if ty.is_regional() {
        state.insert("region", region(session, ty, &state)?);
    }
    Ok(ty.schema.ty.conform(state))
}

fn from_id(ty: Implemented, text: &str) -> Result<Value> {
    let in_region = text.rsplit_once('@').filter(|(_, region)| ty.is_regional() && is_region(region));
    let (id, region) = in_region.map_or((text, None), |(id, region)| (id, Some(region)));
    let mut state = match &ty.definition.parse_import {
        Some(parse) => parse(id)?,
        None => Value::object([("id", id.into())]),
    };
    let identity_fields = ty.schema.identity.iter().flat_map(|identity| &identity.fields);
    if identity_fields.map(|field| field.name.as_str()).eq(["arn"]) && Arn::parse(id).is_none() {
        return Err(Error::Failed(format!("This type is imported by its ARN, and {id:?} is not one.")));
    }
    state.insert("region", region);
    Ok(state)
}

/// Tells `id@eu-west-1` from an id that holds an email address.
fn is_region(text: &str) -> bool {
    let words: Vec<&str> = text.split('-').collect();
    let is_word = |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    matches!(words.split_last(), Some((number, names))
        if names.len() >= 2 && names.iter().all(is_word) && number.parse::<u8>().is_ok())
}

fn from_identity(ty: Implemented, identity: &Value) -> Value {
    let attribute = |(name, value): (&String, &Value)| {
        let field = ty.schema.field(name).filter(|_| name != "account_id")?;
        // Only to match the peer.
        let takes_zero = value.is_null() && ty.schema.dialect == Dialect::Legacy;
        Some((name.clone(), if takes_zero { mapping::zero(&field.ty) } else { value.clone() }))
    };
    Value::object(identity.entries().iter().filter_map(attribute))
}

/// The one attribute of the identity that says which object it is.
fn identifying_value(ty: Implemented, state: &Value) -> Result<Value> {
    let mut fields = ty.schema.identity.iter().flat_map(|identity| &identity.fields);
    let value = fields.find(|field| field.required_for_import).map(|field| state.get(&field.name));
    value.filter(|value| value.is_set()).cloned().ok_or_else(|| Error::failed("The id is empty."))
}

fn region(session: &Session, ty: Implemented, state: &Value) -> Result<String> {
    let arn = ty.definition.home.and_then(|home| Arn::parse(state.get(home.attribute).text()));
    match (state.get("region").text(), arn.map_or("", |arn| arn.region)) {
        ("", "") => Ok(session.settings.region.clone()),
        ("", region) | (region, "") => Ok(region.to_owned()),
        (given, in_arn) if given == in_arn => Ok(given.to_owned()),
        (given, in_arn) => {
            Err(Error::Failed(format!("The region given is {given}, but the ARN names {in_arn}.")))
        }
    }
}
