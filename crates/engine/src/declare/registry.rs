//! Joins a type's definition to its schema in the catalog and its API in the models.

use std::sync::OnceLock;

use aws_client::model::{self, Operation, Shape};
use catalog::{Kind, Schema};
use planner::{Planner, Rules};
use serde_json::Value as Json;

use crate::{Call, Definition, Error, JsonExt, Result, tags};

/// One line of a service's list of types. The definition is built on first use.
pub struct Entry {
    pub kind: Kind,
    /// The type's name and its aliases.
    pub names: &'static [&'static str],
    define: fn() -> Definition,
    definition: OnceLock<Box<Definition>>,
}

pub const fn resource(names: &'static [&'static str], define: fn() -> Definition) -> Entry {
    Entry { kind: Kind::Resource, names, define, definition: OnceLock::new() }
}

pub const fn data(names: &'static [&'static str], define: fn() -> Definition) -> Entry {
    Entry { kind: Kind::Data, names, define, definition: OnceLock::new() }
}

/// Declared and read like a data source.
pub const fn ephemeral(names: &'static [&'static str], define: fn() -> Definition) -> Entry {
    Entry { kind: Kind::Ephemeral, names, define, definition: OnceLock::new() }
}

/// Declared with [`Definition::performs`].
pub const fn action(names: &'static [&'static str], define: fn() -> Definition) -> Entry {
    Entry { kind: Kind::Action, names, define, definition: OnceLock::new() }
}

impl Entry {
    /// The type, if this entry has that name.
    pub fn implement(&'static self, kind: Kind, name: &str) -> Option<Implemented> {
        if self.kind != kind || !self.names.contains(&name) {
            return None;
        }
        let schema = catalog::schema(kind, name)?;
        let definition = self.definition.get_or_init(|| {
            Box::new((self.define)().without_unshown_reads(schema).with_whole_updates(schema))
        });
        Some(Implemented { schema, definition })
    }
}

#[derive(Clone, Copy)]
pub struct Implemented {
    pub schema: &'static Schema,
    pub(crate) definition: &'static Definition,
}

impl Implemented {
    pub fn name(self) -> &'static str {
        &self.schema.name
    }

    /// botocore's name for its service. Empty if it makes no call.
    pub fn service(self) -> &'static str {
        self.definition.service.name
    }

    pub fn rules(self) -> &'static Rules {
        &self.definition.rules
    }

    /// The attributes that no read returns.
    pub fn unreadable(self) -> &'static [&'static str] {
        &self.definition.unreadable
    }

    pub fn planner(self) -> Planner<'static> {
        Planner { schema: self.schema, rules: self.rules() }
    }

    pub(crate) fn is_regional(self) -> bool {
        self.schema.field("region").is_some_and(|region| region.optional && region.computed)
    }

    /// Whether AWS gives each object an id that no later object can have.
    pub(crate) fn has_own_id(self) -> bool {
        self.definition.id_member.is_some() && self.definition.id_attribute.is_none()
    }

    /// True of a type and its aliases.
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        std::ptr::eq(self.definition, other.definition)
    }

    /// Whether AWS still lists the item, with a status that means gone.
    pub(crate) fn has_ended(self, item: &Json) -> bool {
        self.definition.status.is_some_and(|status| status.gone.contains(&item.text(status.at)))
    }

    pub(crate) fn takes_tags(self) -> bool {
        self.schema.field("tags_all").is_some()
    }

    pub(crate) fn shows_tags(self) -> bool {
        let is_one_object = self.schema.kind != Kind::Ephemeral && !self.definition.lookup.is_plural;
        let is_read = !self.definition.naming.local.contains(&"tags");
        is_one_object && is_read && self.schema.field("tags").is_some_and(|tags| !tags.is_block)
    }

    pub(crate) fn has_tags_in_reply(self) -> bool {
        self.definition.read.as_ref().and_then(|read| self.item_of(read).ok()).is_some_and(tags::is_in_reply)
    }

    pub(crate) fn service_of(self, call: &Call) -> &'static str {
        call.service.unwrap_or(self.definition.service.name)
    }

    pub(crate) fn operation_of(self, call: &Call) -> Result<Operation> {
        let service = self.service_of(call);
        model::service(service).and_then(|model| model.operation(call.operation)).ok_or_else(|| {
            Error::failed(format!("The API model has no operation {service} {}.", call.operation))
        })
    }

    pub(crate) fn input_of(self, call: &Call) -> Result<Shape> {
        self.operation_of(call)?
            .input()
            .ok_or_else(|| Error::failed(format!("{} takes no input.", call.operation)))
    }

    /// The shape of what lies at the call's `at`.
    pub(crate) fn item_of(self, call: &Call) -> Result<Shape> {
        let mut shape = self.operation_of(call)?.output();
        for name in call.at.split('.').filter(|name| !name.is_empty()) {
            shape = shape.and_then(|shape| shape.member(name)).map(crate::mapping::unlisted);
        }
        shape.ok_or_else(|| Error::failed(format!("The reply of {} has no {:?}.", call.operation, call.at)))
    }
}
