//! One type's schema, with the facts that the protocol's schema leaves out.

use std::collections::BTreeMap;
use std::time::Duration;

use tfplugin::{Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Resource,
    Data,
    Ephemeral,
    Action,
}

/// The library that the peer built a type with, which decides how it plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// SDKv2, which sets `legacy_type_system`.
    Legacy,
    Framework,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fact {
    Yes,
    No,
    /// The generator could not make the peer show it.
    #[default]
    Unlearned,
}

#[derive(Clone, Debug)]
pub struct Schema {
    pub kind: Kind,
    pub name: String,
    pub version: i64,
    pub dialect: Dialect,
    /// The object type of a configuration or state.
    pub ty: Type,
    /// Attributes and blocks, sorted by name.
    pub fields: Vec<Field>,
    pub identity: Option<Identity>,
    /// The default for each action (`create`, `read`, `update`, `delete`) that has one.
    pub timeouts: BTreeMap<String, Duration>,
    /// The peer's warning, if the whole type is deprecated.
    pub deprecation: Option<String>,
}

impl Schema {
    /// The field at a dotted path without indexes, such as `health_check.path`.
    pub fn field(&self, path: &str) -> Option<&Field> {
        Field::find(&self.fields, path)
    }

    /// Every field with its dotted path, each before the fields inside it.
    pub fn all_fields(&self) -> Vec<(String, &Field)> {
        fn visit<'a>(fields: &'a [Field], prefix: &str, found: &mut Vec<(String, &'a Field)>) {
            for field in fields {
                let path = format!("{prefix}{}", field.name);
                found.push((path.clone(), field));
                visit(&field.fields, &format!("{path}."), found);
            }
        }
        let mut found = Vec::new();
        visit(&self.fields, "", &mut found);
        found
    }
}

/// An attribute or a nested block.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// For a block: a list or set of objects, or one object.
    pub ty: Type,
    pub is_block: bool,
    /// The fields of each object inside, for a block and for an attribute that holds objects.
    pub fields: Vec<Field>,
    pub required: bool,
    pub optional: bool,
    /// Learned for blocks, since the protocol does not say it of them.
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub min_items: usize,
    /// Zero for no limit.
    pub max_items: usize,
    pub default: Option<Value>,
    /// Whether a change replaces the object. For a block: whether adding or removing an element does so by
    /// itself; the fields that come or go with the element may too. `Unlearned` if it depends on the values.
    pub replaces: Fact,
    /// Framework types: whether an unset computed value survives an update's plan.
    pub keeps_state: Fact,
    /// Each applies to the value, or to each element if the value is a collection of scalars.
    pub checks: Vec<Check>,
    pub relations: Vec<Relation>,
    /// The peer's warning, if setting this field gives one.
    pub deprecation: Option<String>,
}

impl Field {
    /// An attribute with no flag set and nothing learned.
    pub fn new(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            is_block: false,
            fields: Vec::new(),
            required: false,
            optional: false,
            computed: false,
            sensitive: false,
            write_only: false,
            min_items: 0,
            max_items: 0,
            default: None,
            replaces: Fact::Unlearned,
            keeps_state: Fact::Unlearned,
            checks: Vec::new(),
            relations: Vec::new(),
            deprecation: None,
        }
    }

    /// The type of an object with these fields.
    pub fn object_type(fields: &[Field]) -> Type {
        Type::Object(fields.iter().map(|field| (field.name.clone(), field.ty.clone())).collect())
    }

    pub fn find<'a>(fields: &'a [Field], path: &str) -> Option<&'a Field> {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let field = &fields[fields.binary_search_by(|field| field.name.as_str().cmp(name)).ok()?];
        rest.map_or(Some(field), |rest| Self::find(&field.fields, rest))
    }

    pub fn is_settable(&self) -> bool {
        self.required || self.optional
    }
}

/// A rule on one value, learned from the peer's validation errors.
#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// Sorted. Numbers are given as their text.
    OneOf {
        values: Vec<String>,
        ignore_case: bool,
    },
    WholeNumber,
    Range {
        min: Option<f64>,
        max: Option<f64>,
    },
    Length {
        min: Option<usize>,
        max: Option<usize>,
    },
    /// In the legacy dialect, `""` passes this check and the next.
    Arn,
    Json,
    /// The peer refuses some values by a rule that the generator cannot tell. The type's file must state it.
    Unlearned,
}

/// A rule between fields. Paths are dotted, from the root, without indexes.
#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    ConflictsWith(Vec<String>),
    RequiredWith(Vec<String>),
    ExactlyOneOf(Vec<String>),
    AtLeastOneOf(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Identity {
    pub version: i64,
    pub ty: Type,
    pub fields: Vec<IdentityField>,
}

impl Identity {
    pub fn typed_fields(&self) -> impl Iterator<Item = (&IdentityField, &Type)> {
        self.fields.iter().filter_map(|field| match &self.ty {
            Type::Object(types) => Some((field, types.get(&field.name)?)),
            _ => None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct IdentityField {
    pub name: String,
    pub required_for_import: bool,
}
