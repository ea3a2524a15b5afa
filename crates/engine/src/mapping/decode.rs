//! Reads attributes from an operation's reply.

use aws_client::model::ShapeKind;
use catalog::Dialect;
use serde_json::Value as Json;
use tfplugin::{Type, Value};

use super::encode::zero;
use super::links::{Link, output_links};
use crate::paths::{gather, is_collection, overlay};
use crate::{Call, Context, JsonExt, Result, pairs_to_map};

/// The top-level attributes that `call` reads, from one item of its reply.
pub(crate) fn attributes(cx: &Context, call: &Call, item: &Json) -> Result<Value> {
    let links = output_links(cx.ty, call)?;
    let read = object(links, item);
    let mut whole = Value::clone(&cx.object);
    overlay(&mut whole, read.clone());
    let naming = &cx.ty.definition.naming;
    let mut attributes = Value::Map(Default::default());
    for link in links {
        let value = match read.get(&link.path) {
            Value::Null if !naming.applies(&link.path, &whole) => continue,
            Value::Null if cx.ty.schema.dialect == Dialect::Legacy => zero(&link.field.ty),
            value => link.field.ty.conform(value.clone()),
        };
        attributes.insert(&link.path, value);
    }
    Ok(attributes)
}

/// Where an attribute has several members, the first that is present counts.
fn object(links: &[Link], structure: &Json) -> Value {
    let mut object = Value::Map(Default::default());
    for link in links {
        if object.get(&link.field.name).is_null() {
            let holder = link.way.iter().fold(structure, |parent, step| parent.at(&step.name));
            object.insert(&link.field.name, value(link, holder));
        }
    }
    object
}

fn value(link: &Link, structure: &Json) -> Value {
    let names = link.steps.iter().map(|step| step.name.as_str());
    if let Some(converter) = link.converter {
        let (last, way) = (names.clone().next_back().unwrap_or_default(), names.take(link.steps.len() - 1));
        let member = gather(structure, way).first().map(|parent| &parent[last]);
        return member.filter(|member| !member.is_null()).map_or(Value::Null, converter.from_aws);
    }
    if matches!(link.field.ty, Type::Map(_)) && link.shape.kind() == ShapeKind::Structure {
        let map = pairs_to_map(gather(structure, names));
        return if map.is_set() { map } else { Value::Null };
    }
    let element =
        |json| if link.field.fields.is_empty() { scalar(link, json) } else { object(&link.children, json) };
    let mut elements: Vec<Value> = gather(structure, names).into_iter().map(element).collect();
    if link.steps.is_empty() {
        elements.retain(|inline| inline.entries().values().any(|value| !value.is_null()));
    }
    match elements.is_empty() {
        true => Value::Null,
        false if is_collection(&link.field.ty) => Value::List(elements),
        false => elements.swap_remove(0),
    }
}

/// The peer stores times without the fraction of a second.
fn scalar(link: &Link, json: &Json) -> Value {
    let time = json.as_str().filter(|_| link.shape.kind() == ShapeKind::Timestamp);
    match time.and_then(|time| time.parse::<jiff::Timestamp>().ok()) {
        Some(time) => format!("{time:.0}").into(),
        None => json.into(),
    }
}
