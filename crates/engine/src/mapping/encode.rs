//! Builds an operation's input from attributes.

use std::slice::from_ref;

use aws_client::model::{Shape, ShapeKind};
use catalog::Kind;
use serde_json::{Value as Json, json};
use tfplugin::{Type, Value};

use super::links::{Link, Step, input_links};
use crate::declare::Grouping;
use crate::paths::{is_collection, overlaps};
use crate::{Call, Context, JsonExt, Result, tags};

/// The input of a call that clears nothing: a create, a read or a delete.
pub(crate) fn input(cx: &Context, call: &Call) -> Result<Json> {
    build(cx, call, &Value::Null, &|_| true)
}

/// The input of an update that carries `paths`. One that is no longer set is sent as a zero value.
pub(crate) fn input_with(cx: &Context, call: &Call, paths: &[&str]) -> Result<Json> {
    let carried = || paths.iter().chain(cx.ty.definition.key).chain(call.companions);
    let prior = if call.grouping == Grouping::Whole { &Value::Null } else { &cx.prior };
    build(cx, call, prior, &|path| carried().any(|carried| overlaps(path, carried)))
}

fn build(cx: &Context, call: &Call, prior: &Value, wanted: &dyn Fn(&str) -> bool) -> Result<Json> {
    let encoder = Encoder { cx, wanted, key: [cx.ty.definition.key, call.companions].concat() };
    let mut input = json!({});
    encoder.fill(&mut input, input_links(cx.ty, call)?, &cx.object, prior);
    for (member, value) in &call.constants {
        input[member] = value.clone();
    }
    if let Some(member) = call.token {
        *member.split('.').fold(&mut input, |parent, name| &mut parent[name]) = crate::token().into();
    }
    let filters = call.filters.iter().flat_map(|(name, attribute)| filters(cx, name, cx.get(attribute)));
    let filters: Vec<Json> = filters.collect();
    if !filters.is_empty() {
        // A few of EC2's operations have the member in the singular.
        let member = if cx.ty.input_of(call)?.member("Filter").is_some() { "Filter" } else { "Filters" };
        input[member] = input.all(member).into_iter().cloned().chain(filters).collect();
    }
    for adjust in &call.adjustments {
        adjust(cx, &mut input);
    }
    Ok(input)
}

fn filters(cx: &Context, name: &str, value: &Value) -> Vec<Json> {
    let filter = |name: String, values: &[Value]| {
        let values: Json = values.iter().map(|value| filter_value(cx, value)).collect();
        json!({"Name": name, "Values": values})
    };
    match value {
        _ if !value.is_set() => Vec::new(),
        Value::List(values) => vec![filter(name.into(), values)],
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| filter(format!("{name}{key}"), from_ref(value))).collect()
        }
        single => vec![filter(name.into(), from_ref(single))],
    }
}

/// EC2 takes `*` and `?` in a filter as wildcards. As with the peer, a data source's users may mean them so.
fn filter_value(cx: &Context, value: &Value) -> String {
    let text = Type::String.conform(value.clone());
    match cx.ty.schema.kind {
        Kind::Data => text.text().to_owned(),
        _ => text.text().replace('\\', r"\\").replace('*', r"\*").replace('?', r"\?"),
    }
}

struct Encoder<'a> {
    cx: &'a Context,
    wanted: &'a dyn Fn(&str) -> bool,
    key: Vec<&'static str>,
}

impl Encoder<'_> {
    fn fill(&self, structure: &mut Json, links: &[Link], object: &Value, prior: &Value) {
        let root = &self.cx.object;
        let naming = &self.cx.ty.definition.naming;
        for link in links {
            if !(self.wanted)(&link.path) || !link.when.holds(root) || !naming.applies(&link.path, root) {
                continue;
            }
            let (value, earlier) = (object.get(&link.field.name), prior.get(&link.field.name));
            // A legacy state holds `""` for an optional part of the key.
            let is_blank_key =
                !link.field.required && *value == Value::from("") && self.key.contains(&link.path.as_str());
            let is_unset = value.is_null() || is_blank_key || (link.field.is_block && value.is_zero());
            if !is_unset {
                self.put(first(structure, &link.way), link, value, earlier);
            } else if earlier.is_set() && !link.field.computed {
                self.clear(first(structure, &link.way), link, earlier);
            }
        }
    }

    fn put(&self, structure: &mut Json, link: &Link, value: &Value, earlier: &Value) {
        let last_list = link.steps.iter().rposition(|step| step.is_list);
        match (link.converter, last_list) {
            (Some(converter), _) => *whole(structure, &link.steps) = (converter.to_aws)(value),
            (None, Some(_)) if matches!(link.field.ty, Type::Map(_)) => {
                *whole(structure, &link.steps) = tags::map_to_pairs(value, link.shape);
            }
            (None, Some(last_list)) if is_collection(&link.field.ty) => {
                let (to_list, in_element) = link.steps.split_at(last_list + 1);
                let elements = value.items().iter().filter(|item| !item.is_null()).map(|item| {
                    let mut element = Json::Null;
                    self.put_one(first(&mut element, in_element), link, item, &Value::Null);
                    element
                });
                *whole(structure, to_list) = elements.collect();
            }
            (None, _) => self.put_one(first(structure, &link.steps), link, value.first(), earlier.first()),
        }
    }

    fn put_one(&self, slot: &mut Json, link: &Link, value: &Value, earlier: &Value) {
        if link.field.fields.is_empty() {
            *slot = scalar(value, link.shape);
            return;
        }
        if slot.is_null() {
            *slot = json!({});
        }
        self.fill(slot, &link.children, value, earlier);
    }

    fn clear(&self, structure: &mut Json, link: &Link, earlier: &Value) {
        let last_list = link.steps.iter().rposition(|step| step.is_list);
        match (last_list, link.converter) {
            (_, Some(converter)) => {
                *whole(structure, &link.steps) = (converter.to_aws)(&zero(&link.field.ty))
            }
            (Some(last_list), None) => *whole(structure, &link.steps[..=last_list]) = json!([]),
            (None, None) if link.field.fields.is_empty() => {
                *first(structure, &link.steps) = scalar(&zero(&link.field.ty), link.shape);
            }
            (None, None) => self.put_one(first(structure, &link.steps), link, &Value::Null, earlier.first()),
        }
    }
}

pub(crate) fn zero(ty: &Type) -> Value {
    match ty {
        Type::Bool => false.into(),
        Type::Number => 0.into(),
        Type::String => "".into(),
        Type::List(_) | Type::Set(_) => Value::List(Vec::new()),
        Type::Map(_) => Value::Map(Default::default()),
        Type::Object(_) | Type::Dynamic => Value::Null,
    }
}

/// The place at the end of `steps`, taking the first element of each list on the way.
fn first<'a>(structure: &'a mut Json, steps: &[Step]) -> &'a mut Json {
    steps.iter().fold(structure, |parent, step| {
        let member = &mut parent[&step.name];
        if !step.is_list {
            return member;
        }
        if member.get(0).is_none() {
            *member = json!([null]);
        }
        &mut member[0]
    })
}

/// Like [`first`], but a list at the end is taken whole.
fn whole<'a>(structure: &'a mut Json, steps: &[Step]) -> &'a mut Json {
    match steps.split_last() {
        Some((last, way)) => &mut first(structure, way)[&last.name],
        None => structure,
    }
}

/// The schema and the model often disagree on whether a number or a flag is text.
fn scalar(value: &Value, shape: Shape) -> Json {
    let ty = match shape.kind() {
        ShapeKind::String => Type::String,
        ShapeKind::Integer | ShapeKind::Float => Type::Number,
        ShapeKind::Boolean => Type::Bool,
        _ => Type::Dynamic,
    };
    ty.conform(value.clone()).to_json()
}
