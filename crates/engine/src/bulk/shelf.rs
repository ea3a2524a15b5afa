//! What refreshes share, until the next write.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value as Json;
use tokio::time::Instant;

use super::batch::Batcher;
use super::listing::{self, Listings};
use super::read::{Pending, Read, start};
use super::{Ask, declared};
use crate::session::lock;
use crate::{Bulk, Context, Result, minutes};

/// Bounds how stale a long plan's view can be.
const LIFETIME: Duration = minutes(2);

/// Holds the current shelf. There is none while a write is in flight, and each write ends the one before it.
#[derive(Default)]
pub(crate) struct Shelves(Mutex<Current>);

#[derive(Default)]
struct Current {
    writes: usize,
    shelf: Option<(Instant, Arc<Shelf>)>,
}

/// Held for as long as a write is in flight.
pub(crate) struct Writing<'a>(&'a Shelves);

impl Shelves {
    pub fn writing(&self) -> Writing<'_> {
        let mut current = lock(&self.0);
        (current.writes, current.shelf) = (current.writes + 1, None);
        Writing(self)
    }

    pub(super) fn current(&self) -> Option<Arc<Shelf>> {
        let mut current = lock(&self.0);
        if current.writes > 0 {
            return None;
        }
        current.shelf.take_if(|(opened, _)| opened.elapsed() > LIFETIME);
        let (_, shelf) = current.shelf.get_or_insert_with(|| (Instant::now(), Arc::default()));
        Some(Arc::clone(shelf))
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).writes -= 1;
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    /// Those in flight, and those that are kept.
    replies: Mutex<HashMap<String, Pending<Json>>>,
    batchers: Mutex<HashMap<String, Arc<Batcher>>>,
    listings: Mutex<HashMap<String, Arc<Mutex<Listings>>>>,
}

impl Shelf {
    pub async fn read(self: Arc<Self>, cx: &Context, read: Read) -> Result<Json> {
        let bulk = declared(cx, &read);
        if let Some(ask) = bulk.and_then(|bulk| Ask::new(cx, bulk, &read))
            && let Some(single) = self.among_many(cx, &ask).await
        {
            return Ok(single);
        }
        self.alone(cx, read, bulk.is_some_and(Bulk::is_kept)).await
    }

    async fn among_many(&self, cx: &Context, ask: &Ask) -> Option<Json> {
        let listings = |operation| {
            entry(&self.listings, format!("{} {operation} {}", ask.siblings.call.service, cx.region))
        };
        if ask.bulk.is_listed
            && let Some(single) = listing::find(&listings(ask.bulk.operation), ask).await
        {
            return Some(single);
        }
        let main_read = cx.ty.definition.read.as_ref().filter(|_| ask.bulk.filled_to > 0);
        entry(&self.batchers, ask.siblings.key())
            .find(ask, main_read.map(|read| listings(read.operation)))
            .await
    }

    /// Identical reads become one call.
    fn alone(self: Arc<Self>, cx: &Context, read: Read, is_kept: bool) -> Pending<Json> {
        let (shelf, session, key) = (Arc::clone(&self), Arc::clone(&cx.session), read.key());
        let mut replies = lock(&self.replies);
        let pending = replies.entry(key.clone()).or_insert_with(|| {
            start(async move {
                let reply = read.make(session).await;
                if !is_kept || reply.is_err() {
                    lock(&shelf.replies).remove(&key);
                }
                reply
            })
        });
        pending.clone()
    }
}

fn entry<T: Default>(map: &Mutex<HashMap<String, Arc<T>>>, key: String) -> Arc<T> {
    Arc::clone(lock(map).entry(key).or_default())
}
