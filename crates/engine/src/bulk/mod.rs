//! Makes one call do the work of many.
//!
//! Reads are shared only among refreshes, and only ever to find an object: whatever a merged call or a listing
//! leaves out, or fails to return, is asked for alone.

mod ahead;
mod batch;
mod convoy;
mod listing;
mod read;
mod shelf;
mod writes;

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value as Json;

pub(crate) use ahead::Ahead;
pub(crate) use read::Read;
pub(crate) use shelf::Shelves;
pub(crate) use writes::Merges;

use crate::declare::Items;
use crate::{Bulk, Context, Result, Session};

/// How a context's reads reach AWS.
#[derive(Clone)]
pub(crate) enum Reading {
    Alone,
    /// In a refresh.
    Together(Arc<Ahead>),
    /// In a refresh's side reads, run early to see which calls they make.
    Guessing(Arc<Ahead>),
}

impl Reading {
    pub async fn read(&self, cx: &Context, read: Read) -> Result<Json> {
        match self {
            Self::Alone => read.make(Arc::clone(&cx.session)).await,
            Self::Guessing(ahead) => ahead.guess(cx, read).await,
            Self::Together(ahead) => match ahead.take(&read) {
                Some(pending) => pending.await,
                None => shared(cx, read).await,
            },
        }
    }
}

async fn shared(cx: &Context, read: Read) -> Result<Json> {
    match cx.session.shelves.current() {
        Some(shelf) => shelf.read(cx, read).await,
        None => read.make(Arc::clone(&cx.session)).await,
    }
}

fn declared(cx: &Context, read: &Read) -> Option<&'static Bulk> {
    cx.ty.definition.bulk.iter().find(|bulk| bulk.operation == read.call.operation)
}

/// A read of one object, taken apart so that a call for many can serve it.
#[derive(Clone)]
struct Ask {
    session: Arc<Session>,
    bulk: &'static Bulk,
    items: Items,
    /// The read, less what names this object.
    siblings: Read,
    key: String,
}

impl Ask {
    fn new(cx: &Context, bulk: &'static Bulk, read: &Read) -> Option<Self> {
        let items = bulk.items?;
        let (input, key) = items.split(cx, &read.call.input)?;
        let siblings = Read { call: aws_client::Call { input, ..read.call.clone() }, one_page: false };
        Some(Self { session: Arc::clone(&cx.session), bulk, items, siblings, key })
    }
}

/// Where two items have one key, only a single read can say which is meant.
fn add_unless_ambiguous<T>(singles: &mut HashMap<String, Option<T>>, key: String, single: T) {
    singles.entry(key).and_modify(|held| *held = None).or_insert(Some(single));
}
