//! Merges the reads in flight of one operation into a call for all of their ids.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};

use super::convoy::Convoy;
use super::listing::Listings;
use super::{Ask, add_unless_ambiguous};
use crate::JsonExt;
use crate::declare::Key;
use crate::session::lock;

/// So few go alone, because in a small plan each wait for another's call would show.
const FEW: usize = 8;
/// Every operation that takes ids takes this many, and by default Terraform refreshes no more at a time.
const MOST_IDS: usize = 10;

type Singles = HashMap<String, Option<Json>>;

#[derive(Default)]
pub(super) struct Batcher {
    convoy: Arc<Convoy<String, Arc<Singles>>>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    asks: usize,
    /// Each id that a call has carried. A filler has its reply here, until it is asked for.
    carried: Singles,
    /// A filler may have been the cause, so none follow.
    has_failed: bool,
}

impl Batcher {
    /// None if the object must be read alone: the merged call failed, or left it out.
    pub async fn find(self: Arc<Self>, ask: &Ask, listed: Option<Arc<Mutex<Listings>>>) -> Option<Json> {
        let Key::Member { list, .. } = ask.items.key else { return None };
        {
            let mut memory = lock(&self.memory);
            memory.asks += 1;
            let early = memory.carried.get_mut(&ask.key).and_then(Option::take);
            if early.is_some() || memory.asks <= FEW {
                return early;
            }
        }
        let (batcher, template) = (Arc::clone(&self), ask.clone());
        let send = move |ids| async move { Arc::new(batcher.read(template, list, ids, listed).await) };
        let singles = Arc::clone(&self.convoy).join(ask.key.clone(), MOST_IDS, send).await?;
        singles.get(&ask.key)?.clone()
    }

    async fn read(
        &self,
        ask: Ask,
        list: &str,
        mut ids: Vec<String>,
        listed: Option<Arc<Mutex<Listings>>>,
    ) -> Singles {
        ids.sort_unstable();
        ids.dedup();
        let mut singles = lock(&self.memory).hand_over(&mut ids);
        if ids.is_empty() {
            return singles;
        }
        let room = ask.bulk.filled_to.saturating_sub(ids.len());
        let fillers =
            listed.map(|listed| lock(&self.memory).fillers(&lock(&listed), room)).unwrap_or_default();
        let reply = read_all(&ask, list, [ids, fillers.clone()].concat()).await;
        for (key, single) in ask.items.singles(&reply) {
            add_unless_ambiguous(&mut singles, key, single);
        }
        let mut memory = lock(&self.memory);
        memory.has_failed |= reply.is_null();
        memory.carried.extend(fillers.into_iter().map(|id| (id.clone(), singles.remove(&id).flatten())));
        singles
    }
}

impl Memory {
    /// Takes out of `ids` those that an earlier call has answered meanwhile, and gives their replies.
    fn hand_over(&mut self, ids: &mut Vec<String>) -> Singles {
        let mut singles = Singles::new();
        for id in std::mem::take(ids) {
            match self.carried.entry(id.clone()).or_default().take() {
                Some(single) => drop(singles.insert(id, Some(single))),
                None => ids.push(id),
            }
        }
        singles
    }

    fn fillers(&self, listed: &Listings, room: usize) -> Vec<String> {
        let fresh = listed.keys().filter(|id| !self.carried.contains_key(*id));
        fresh.take(if self.has_failed { 0 } else { room }).cloned().collect()
    }
}

/// Null if the call fails.
async fn read_all(ask: &Ask, list: &str, ids: Vec<String>) -> Json {
    let mut read = ask.siblings.clone();
    match ask.bulk.filter {
        Some(name) => {
            let others = read.call.input.all("Filters").into_iter().cloned();
            read.call.input["Filters"] = others.chain([json!({"Name": name, "Values": ids})]).collect();
        }
        None => read.call.input[list] = ids.into(),
    }
    read.make(Arc::clone(&ask.session)).await.unwrap_or_default()
}
