//! Merges the reads in flight of one operation into a call for all of their ids.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value as Json, json};

use super::convoy::Convoy;
use super::{Ask, add_unless_ambiguous};
use crate::JsonExt;
use crate::declare::Key;

/// So few go alone, because in a small plan each wait for another's call would show.
const FEW: usize = 2;
/// Every operation that takes ids takes this many, and by default Terraform refreshes no more at a time.
const MOST_IDS: usize = 10;

type Singles = Arc<HashMap<String, Option<Json>>>;

#[derive(Default)]
pub(super) struct Batcher {
    asks: AtomicUsize,
    convoy: Arc<Convoy<String, Singles>>,
}

impl Batcher {
    /// None if the object must be read alone: the merged call failed, or left it out.
    pub async fn find(&self, ask: &Ask) -> Option<Json> {
        let Key::Member(member) = ask.items.key else { return None };
        if self.asks.fetch_add(1, Ordering::Relaxed) < FEW {
            return None;
        }
        let template = ask.clone();
        let send = move |ids| read_all(template, member, ids);
        let singles = Arc::clone(&self.convoy).join(ask.key.clone(), MOST_IDS, send).await?;
        singles.get(&ask.key)?.clone()
    }
}

async fn read_all(ask: Ask, member: &str, mut ids: Vec<String>) -> Singles {
    ids.sort_unstable();
    ids.dedup();
    let mut read = ask.siblings;
    match ask.bulk.filter {
        Some(name) => {
            let others = read.call.input.all("Filters").into_iter().cloned();
            read.call.input["Filters"] = others.chain([json!({"Name": name, "Values": ids})]).collect();
        }
        None => read.call.input[format!("{member}s")] = ids.into(),
    }
    let mut singles = HashMap::new();
    for (key, single) in ask.items.singles(&read.make(ask.session).await.unwrap_or_default()) {
        add_unless_ambiguous(&mut singles, key, single);
    }
    Arc::new(singles)
}
