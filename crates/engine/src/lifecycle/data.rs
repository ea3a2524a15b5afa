//! Reads a data source or an ephemeral resource: finds its objects, then reads them as a resource would.

use std::sync::Arc;

use serde_json::Value as Json;
use tfplugin::Value;

use super::{Outcome, find, finish, read};
use crate::error::Refusal;
use crate::home::Home;
use crate::paths::overlay;
use crate::recent::has_absence_code;
use crate::{Call, Context, Error, Implemented, JsonExt, Result, Session, mapping, minutes, tags, wanted};

impl Session {
    pub async fn read_data(self: &Arc<Self>, ty: Implemented, config: &Value) -> Outcome {
        let planner = ty.planner();
        let config = planner.with_defaults(config);
        let home = Home::of_new(self, ty, &config);
        let timeout = planner.timeout("read", &config, &[]);
        let cx = Context::new(self, ty, config.clone(), &home.region, timeout);
        match search(cx.clone()).await {
            Ok(fresh) => finish(&cx, "read", planner.settle_read(&config, fresh), &Value::Null, Ok(())),
            Err(error) => finish(&cx, "read", Value::Null, &Value::Null, Err(error)),
        }
    }
}

async fn search(mut cx: Context) -> Result<Value> {
    let definition = cx.ty.definition;
    let Some(call) = &definition.read else { return read::attributes(&cx).await };
    // A data source that only looks a fact up, such as a region's name, may do so for any partition.
    Home::check_partition(&cx.session, cx.ty, &cx.object)?;
    if let Some(name) = definition.id_attribute.filter(|name| cx.get(name).is_set()) {
        cx.set("id", cx.get(name).clone());
    }
    let items = once_visible(&cx, call).await?;
    cx.found = Arc::new(if definition.lookup.is_plural { items.into() } else { only_one(&cx, items)? });
    let mut object = read::attributes(&cx).await?;
    if let Some(compose) = definition.compose_id.as_ref().filter(|_| !object.get("id").is_set()) {
        object.insert("id", compose(&object));
    }
    Ok(cx.ty.schema.ty.conform(object))
}

/// An apply may have just made the one object that is sought, under any of its names.
async fn once_visible(cx: &Context, call: &Call) -> Result<Vec<Json>> {
    let definition = cx.ty.definition;
    let may_lag = !definition.lookup.is_plural && cx.session.recent.has_any();
    let mut patience = cx.patience_for(minutes(1), "AWS to show the object");
    loop {
        let found = candidates(cx, call).await;
        let is_missing = match &found {
            Ok(items) => items.is_empty(),
            Err(error) => Refusal::any(&definition.not_found, error) || has_absence_code(error),
        };
        if !(may_lag && is_missing) || patience.is_spent() {
            return found;
        }
        patience.pause().await?;
    }
}

async fn candidates(cx: &Context, call: &Call) -> Result<Vec<Json>> {
    let definition = cx.ty.definition;
    let mut asking = cx.clone();
    asking.object = Arc::new(wanted::to_send(cx.ty.schema, &cx.object, &cx.object));
    let reply = asking.run(call).await?;
    let items = find::narrowed(cx, call, call.items(cx, reply))?;
    if !definition.lookup.matches_tags || !cx.get("tags").is_set() {
        return Ok(items);
    }
    let mut tagged = Vec::new();
    for item in items {
        if has_tags(cx, &item).await? {
            tagged.push(item);
        }
    }
    Ok(tagged)
}

/// An object that was deleted after the listing has none.
async fn has_tags(cx: &Context, item: &Json) -> Result<bool> {
    let definition = cx.ty.definition;
    let mut candidate = cx.clone();
    candidate.found = Arc::new(item.clone());
    if let Some(read) = &definition.read {
        overlay(Arc::make_mut(&mut candidate.object), mapping::attributes(cx, read, item)?);
    }
    if let Some(member) = definition.id_member.filter(|member| !item.text(member).is_empty()) {
        candidate.set("id", definition.naming.id_from(item.text(member)));
    }
    let held = match tags::held(&candidate).await {
        Err(error) if Refusal::any(&definition.not_found, &error) => return Ok(false),
        held => held?,
    };
    Ok(cx.get("tags").entries().iter().all(|(key, value)| held.get(key) == value))
}

fn only_one(cx: &Context, mut items: Vec<Json>) -> Result<Json> {
    // What was deleted may stay listed for hours, beside whatever has taken its place.
    if !items.iter().all(|item| cx.ty.has_ended(item)) {
        items.retain(|item| !cx.ty.has_ended(item));
    }
    match (items.pop(), items.len()) {
        (Some(item), 0) => Ok(item),
        (Some(_), others) => {
            Err(Error::Failed(format!("{} objects match. Narrow the search to one.", others + 1)))
        }
        (None, _) => Err(Error::Failed(format!("Nothing matches in {}. Widen the search.", cx.region))),
    }
}
