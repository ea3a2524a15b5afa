//! Finds the member for each attribute: the one that the type names, or else the one of the same name.

use std::sync::OnceLock;

use aws_client::model::{Shape, ShapeKind};
use catalog::Field;
use planner::{ALWAYS, When};
use tfplugin::Type;

use super::{Converter, Member};
use crate::paths::{is_collection, is_within, join, overlaps};
use crate::{Call, Definition, Implemented, Result, tags};

/// Attributes that the engine handles itself, whatever members a call has.
pub(crate) const ENGINES_OWN: [&str; 5] = ["id", "region", "tags", "tags_all", "timeouts"];
/// What AWS adds to a name without changing its meaning.
const SUFFIXES: [&str; 6] = ["", "s", "es", "config", "configuration", "list"];

/// One attribute and its member.
pub(crate) struct Link {
    pub field: &'static Field,
    pub path: String,
    /// Leads to the structure that the call's `under` names. Empty for any other link.
    pub way: Vec<Step>,
    /// The way from the enclosing structure to the member. Empty for an inline block.
    pub steps: Vec<Step>,
    /// The member's shape, or its elements' if it is a list.
    pub shape: Shape,
    pub when: When,
    pub converter: Option<Converter>,
    pub children: Vec<Link>,
}

#[derive(Clone)]
pub(crate) struct Step {
    pub name: String,
    pub is_list: bool,
}

/// A call's links are the same for a type and its aliases, so they are found once.
#[derive(Default)]
pub(crate) struct LinkCache {
    input: OnceLock<Vec<Link>>,
    output: OnceLock<Vec<Link>>,
}

pub(crate) fn input_links(ty: Implemented, call: &Call) -> Result<&[Link]> {
    let Some(shape) = ty.operation_of(call)?.input() else { return Ok(&[]) };
    let is_carried = |path: &str| {
        let mut always = ty.definition.key.iter().chain(call.companions);
        let is_by_hand = call.sent_by_hand.iter().any(|by_hand| is_within(path, by_hand));
        !is_by_hand && (call.sends.touches(path) || always.any(|carried| overlaps(path, carried)))
    };
    let linker = Linker { definition: ty.definition, call, wanted: &is_carried, settable_only: true };
    Ok(call.links.input.get_or_init(|| linker.link_object(&ty.schema.fields, shape)))
}

pub(crate) fn output_links(ty: Implemented, call: &Call) -> Result<&[Link]> {
    let shape = ty.item_of(call)?;
    let is_unreadable = |path: &str| ty.definition.unreadable.iter().any(|unread| is_within(path, unread));
    let is_read = |path: &str| call.reads.touches(path) && !is_unreadable(path);
    let linker = Linker { definition: ty.definition, call, wanted: &is_read, settable_only: false };
    Ok(call.links.output.get_or_init(|| linker.link_object(&ty.schema.fields, shape)))
}

/// Whether a dotted path of members exists in `shape`.
pub(crate) fn resolves(shape: Shape, members: &str) -> bool {
    walk(shape, members).is_some()
}

pub(crate) fn unlisted(shape: Shape) -> Shape {
    shape.element().filter(|_| shape.kind() == ShapeKind::List).unwrap_or(shape)
}

struct Linker<'a> {
    definition: &'a Definition,
    call: &'a Call,
    wanted: &'a dyn Fn(&str) -> bool,
    settable_only: bool,
}

impl Linker<'_> {
    fn link_object(&self, fields: &'static [Field], shape: Shape) -> Vec<Link> {
        let mut links = self.link_all(fields, "", shape, "");
        if let Some((way, nested)) = self.call.under.and_then(|path| walk(shape, path)) {
            let mut inner = self.link_all(fields, "", nested, "");
            inner.retain(|inner| links.iter().all(|outer| outer.path != inner.path));
            links.extend(inner.into_iter().map(|link| Link { way: way.clone(), ..link }));
        }
        links
    }

    fn link_all(&self, fields: &'static [Field], parent: &str, shape: Shape, prefix: &str) -> Vec<Link> {
        let mut links = Vec::new();
        for field in fields {
            let path = join(parent, &field.name);
            let is_local = self.definition.naming.local.contains(&path.as_str());
            let is_sendable = field.is_settable()
                || path == "id"
                || self.definition.key.contains(&path.as_str())
                || self.call.members.iter().any(|named| named.attribute == path);
            if (self.wanted)(&path) && !is_local && (is_sendable || !self.settable_only) {
                links.extend(self.link(field, &path, shape, prefix));
            }
        }
        links
    }

    fn link(&self, field: &'static Field, path: &str, shape: Shape, prefix: &str) -> Vec<Link> {
        for members in [&self.call.members, &self.definition.naming.members] {
            let named = members.iter().filter(|named| named.attribute == path);
            let links: Vec<Link> = named.filter_map(|named| self.named_link(field, shape, named)).collect();
            if !links.is_empty() {
                return links;
            }
        }
        let mut inlined = self.call.inlined.iter().chain(&self.definition.naming.inlined);
        if let Some((_, prefix)) = inlined.find(|(block, _)| *block == path) {
            let children = self.link_all(&field.fields, path, shape, prefix);
            let (path, steps) = (path.to_owned(), Vec::new());
            let link =
                Link { field, path, way: Vec::new(), steps, shape, when: ALWAYS, converter: None, children };
            return Some(link).filter(|link| !link.children.is_empty()).into_iter().collect();
        }
        if ENGINES_OWN.contains(&path) {
            return Vec::new();
        }
        let noun = if path.contains('.') { "" } else { self.definition.naming.noun };
        let stems = [format!("{prefix}{}", field.name), format!("{noun}{}", field.name)];
        let members = stems.iter().flat_map(|stem| namesakes(shape, stem));
        members.filter_map(|member| self.fitting_link(field, path, shape, member, ALWAYS)).take(1).collect()
    }

    /// A call that takes several objects has the member in the plural.
    fn named_link(&self, field: &'static Field, shape: Shape, named: &Member) -> Option<Link> {
        let link =
            |member: &str| self.fitting_link(field, named.attribute, shape, member, named.when.clone());
        link(named.member).or_else(|| link(&format!("{}s", named.member)))
    }

    /// None unless the member exists and can hold the attribute.
    fn fitting_link(
        &self,
        field: &'static Field,
        path: &str,
        shape: Shape,
        member: &str,
        when: When,
    ) -> Option<Link> {
        let (mut steps, mut shape) = walk(shape, member)?;
        let converter =
            self.definition.naming.converters.iter().find(|converter| converter.path == path).copied();
        // EC2 boxes a value that can be left out of a call.
        if let Some(boxed) = unboxed(shape).filter(|_| field.fields.is_empty()) {
            steps.push(Step { name: "Value".into(), is_list: false });
            shape = boxed;
        }
        if converter.is_none() && !fits(field, &steps, shape) {
            return None;
        }
        let children = match converter {
            Some(_) => Vec::new(),
            None => self.link_all(&field.fields, path, shape, ""),
        };
        Some(Link { field, path: path.to_owned(), way: Vec::new(), steps, shape, when, converter, children })
    }
}

/// A step into a map names one of its keys.
fn walk(mut shape: Shape, members: &str) -> Option<(Vec<Step>, Shape)> {
    let mut steps = Vec::new();
    for name in members.split('.') {
        let member = if shape.kind() == ShapeKind::Map { shape.element()? } else { shape.member(name)? };
        steps.push(Step { name: name.into(), is_list: member.kind() == ShapeKind::List });
        shape = unlisted(member);
    }
    Some((steps, shape))
}

fn unboxed(shape: Shape) -> Option<Shape> {
    shape.member("Value").filter(|_| shape.members().count() == 1)
}

/// The members whose names are `stem`'s, letter case and underscores aside; the closest first.
fn namesakes(shape: Shape, stem: &str) -> Vec<&'static str> {
    let stem = stem.replace('_', "").to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let suffix = name.strip_prefix(&stem)?;
        SUFFIXES.iter().position(|known| *known == suffix)
    };
    let mut found: Vec<_> = shape.members().filter_map(|(name, _)| Some((distance(name)?, name))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, name)| name).collect()
}

fn fits(field: &Field, steps: &[Step], shape: Shape) -> bool {
    let is_listed = steps.iter().any(|step| step.is_list);
    match (&field.ty, shape.kind()) {
        (_, kind) if !field.fields.is_empty() => kind == ShapeKind::Structure,
        (Type::Map(_), ShapeKind::Structure) => is_listed && tags::is_pair(shape),
        (Type::Map(_), kind) => kind == ShapeKind::Map,
        (_, ShapeKind::Structure | ShapeKind::Map | ShapeKind::List | ShapeKind::Document) => false,
        // An enumeration is never `true` or `false`.
        (Type::Bool, ShapeKind::String) => shape.enum_values().is_empty(),
        (Type::Bool, kind) => kind == ShapeKind::Boolean,
        (ty, _) => is_listed || !is_collection(ty),
    }
}
