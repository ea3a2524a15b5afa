//! What is odd about all of CloudFront's calls: counted lists, version tags, and pages.

use aws_client::model::{self, Shape, ShapeKind};
use engine::{Call, Context, Error, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

/// A write whose input is put in CloudFront's form.
pub fn write(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx, input| send(cx, operation, input))
}

/// Like [`write`], for a write that must name the object's present version, which `read` gives.
pub fn versioned(operation: &'static str, read: fn() -> Call) -> Call {
    call(operation).via(&[], move |cx, input| send_versioned(cx, call(operation), operation, read, input))
}

/// A delete that waits a while for the error `in_use` to pass.
pub fn delete(operation: &'static str, read: fn() -> Call, in_use: &'static str) -> Call {
    let delete = move || call(operation).retry_on(in_use, super::RELEASE);
    call(operation).via(&[], move |cx, input| send_versioned(cx, delete(), operation, read, input))
}

pub async fn send(cx: Context, operation: &'static str, input: Json) -> Result<Json> {
    cx.call(operation, in_form(operation, input)).await
}

/// The stored version would not do: AWS gives a distribution a new one whenever something that it uses changes.
pub async fn send_versioned(
    cx: Context,
    write: Call,
    operation: &'static str,
    read: fn() -> Call,
    input: Json,
) -> Result<Json> {
    let mut input = in_form(operation, input);
    let mut patience = cx.patience_for(minutes(1), "other changes to the object to end");
    loop {
        input["IfMatch"] = cx.run(&read()).await?.text("ETag").into();
        match cx.send(&write, input.clone()).await {
            Err(error) if is_outdated(&error) && !patience.is_spent() => patience.pause().await?,
            result => return result,
        }
    }
}

pub fn is_outdated(error: &Error) -> bool {
    error.has_code("PreconditionFailed") || error.has_code("InvalidIfMatchVersion")
}

/// A listing whose reply is the items of all its pages. `list` is the member that holds a page.
pub fn listing(operation: &'static str, list: &'static str) -> Call {
    call(operation).via(&[], move |cx, _| async move {
        Ok(json!({list: {"Items": all_pages(&cx, operation, list).await?}}))
    })
}

/// Most listings have no paginator in the model.
pub async fn all_pages(cx: &Context, operation: &'static str, list: &str) -> Result<Vec<Json>> {
    let (mut items, mut input) = (Vec::new(), json!({}));
    loop {
        let reply = cx.call(operation, input.clone()).await?;
        items.extend(reply[list].all("Items").into_iter().cloned());
        match reply[list].text("NextMarker") {
            marker if marker.is_empty() || input["Marker"] == marker => return Ok(items),
            marker => input["Marker"] = marker.into(),
        }
    }
}

fn in_form(operation: &str, mut input: Json) -> Json {
    let shape = model::service("cloudfront").and_then(|service| service.operation(operation)?.input());
    for (name, member) in shape.into_iter().flat_map(Shape::members) {
        input.get_mut(name).into_iter().for_each(|value| complete(member, value));
    }
    input
}

/// Wraps tags in `Items`, counts each list, and gives a zero for whatever else is required and unset.
fn complete(shape: Shape, value: &mut Json) {
    if let (ShapeKind::List, Some(element), Json::Array(items)) = (shape.kind(), shape.element(), &mut *value)
    {
        items.iter_mut().for_each(|item| complete(element, item));
    }
    if shape.kind() != ShapeKind::Structure || value.is_null() {
        return;
    }
    match (shape.name(), &*value) {
        ("Tags", Json::Object(tags)) => {
            let pairs: Json = tags.iter().map(|(key, value)| json!({"Key": key, "Value": value})).collect();
            *value = json!({"Items": pairs});
        }
        ("TagKeys", keys) => *value = json!({"Items": keys}),
        _ => {}
    }
    let count = value.all("Items").len();
    for (name, member) in shape.members() {
        if value[name].is_null() && shape.required().contains(&name) {
            value[name] = match member.kind() {
                ShapeKind::Integer if name == "Quantity" => count.into(),
                ShapeKind::Integer => 0.into(),
                // A list of signers is enabled by having any.
                ShapeKind::Boolean => (name == "Enabled" && count > 0).into(),
                ShapeKind::String => "".into(),
                ShapeKind::List => json!([]),
                _ => json!({}),
            };
        }
        value.get_mut(name).into_iter().for_each(|inner| complete(member, inner));
    }
}
