//! Reads an object's attributes: the main read, the side reads together, then what follows from them.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::{BoxFuture, join_all, try_join_all};
use tfplugin::Value;

use super::find::{Sighting, sight};
use crate::declare::Reader;
use crate::error::Refusal;
use crate::paths::{copy_at, overlay};
use crate::{Context, JsonExt, Result, mapping, tags};

/// Like [`read`], sharing calls with other refreshes. Only a read of this object alone can say that it is gone.
pub(super) async fn refresh(cx: &Context) -> Result<Option<Value>> {
    let (mut together, guessing) = cx.for_refresh();
    let guesses = async {
        join_all(side_reads(&guessing)).await;
        std::future::pending().await
    };
    let sighting = tokio::select! {
        biased;
        sighting = sight(&together) => sighting?,
        never = guesses => never,
    };
    if let Sighting::Present(item) = sighting {
        together.found = Arc::new(item);
        match attributes(&together).await {
            Err(error) if Refusal::any(&cx.ty.definition.not_found, &error) => {}
            result => return result.map(Some),
        }
    }
    read(cx).await
}

/// None only if AWS says that the object is gone.
pub(super) async fn read(cx: &Context) -> Result<Option<Value>> {
    let Sighting::Present(item) = sight(cx).await? else { return Ok(None) };
    let mut cx = cx.clone();
    cx.found = Arc::new(item);
    match attributes(&cx).await {
        // It may have been deleted between two calls, but only the main read can prove that.
        Err(error) if Refusal::any(&cx.ty.definition.not_found, &error) => match sight(&cx).await? {
            Sighting::Present(_) => Err(error),
            Sighting::Ended(_) | Sighting::Missing => Ok(None),
        },
        result => result.map(Some),
    }
}

/// The object that `cx.found` describes. Whatever no read returns keeps its value from `cx.object`.
pub(super) async fn attributes(cx: &Context) -> Result<Value> {
    let definition = cx.ty.definition;
    let mut cx = cx.clone();
    cx.prior = Arc::clone(&cx.object);
    if cx.ty.is_regional() {
        cx.set("region", cx.region.to_string());
    }
    // An import by identity gives none.
    if let Some(id) = definition.singleton_id.filter(|_| cx.id().is_empty()) {
        cx.set("id", id(&cx));
    }
    if let Some(read) = &definition.read {
        let patch = mapping::attributes(&cx, read, &cx.found)?;
        overlay(Arc::make_mut(&mut cx.object), patch);
    }
    for patch in try_join_all(side_reads(&cx)).await? {
        overlay(Arc::make_mut(&mut cx.object), patch);
    }
    for (_, work_out) in &definition.derivations {
        let patch = work_out(&cx);
        overlay(Arc::make_mut(&mut cx.object), patch);
    }
    if let Some(name) = definition.generated_name {
        name.recover_prefix(&mut cx);
    }
    let mut object = Arc::unwrap_or_clone(cx.object);
    for path in &definition.unreadable {
        copy_at(&cx.prior, &mut object, path);
    }
    Ok(cx.ty.schema.ty.conform(object))
}

fn side_reads(cx: &Context) -> Vec<BoxFuture<'_, Result<Value>>> {
    let declared = cx.ty.definition.readers.iter().map(|reader| side_read(cx, reader).boxed());
    declared.chain(cx.ty.shows_tags().then(|| tags::read(cx.clone()).boxed())).collect()
}

async fn side_read(cx: &Context, reader: &Reader) -> Result<Value> {
    match reader {
        Reader::Call(call) if call.when.holds(&cx.object) => {
            let reply = cx.run(call).await?;
            mapping::attributes(cx, call, reply.at(call.at))
        }
        Reader::Call(_) => Ok(Value::Null),
        Reader::Bag(bag) => bag.load(cx).await,
        Reader::Hook(_, hook) => hook.run(cx.clone()).await,
    }
}
