//! Serves siblings from a listing of their parent, which is read a page at a time as refreshes pay for it.
//!
//! A listing only ever proves that an object is there, so it is of use before it is complete.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use aws_client::model::{self, ShapeKind};
use serde_json::Value as Json;

use super::read::{Pending, Read, start};
use super::{Ask, add_unless_ambiguous};
use crate::session::lock;

/// Listings may read this many objects for each one that is refreshed.
const ITEMS_PER_ASK: usize = 40;
/// However small the pages are, following them adds at most one call for this many refreshes.
const ASKS_PER_PAGE: usize = 7;
/// What a listing without pages is taken to hold, until it arrives.
const UNPAGED_SIZE: usize = ITEMS_PER_ASK;
/// No page is added to listings that hold this much.
const MAX_BYTES: usize = 32 << 20;

/// The listings of one operation in one region.
#[derive(Default)]
pub(super) struct Listings {
    asks: usize,
    /// Each page in flight counts as full.
    items: usize,
    bytes: usize,
    parents: HashMap<String, Listing>,
}

#[derive(Default)]
struct Listing {
    asks: usize,
    hits: usize,
    pages: usize,
    /// Each item's reply as text, which takes a fraction of the memory.
    singles: HashMap<String, Option<Box<str>>>,
    /// None after the last page, or one that failed.
    next: Option<Read>,
    loading: Option<Pending<()>>,
}

/// None if the object must be read another way.
pub(super) async fn find(listings: &Arc<Mutex<Listings>>, ask: &Ask) -> Option<Json> {
    let page = {
        let mut all = lock(listings);
        all.asks += 1;
        let listing = all.of(ask);
        listing.asks += 1;
        if let Some(single) = listing.serve(&ask.key) {
            return Some(single);
        }
        if let Some(read) = all.buy_page(ask) {
            let (listings, ask_for_page) = (Arc::clone(listings), ask.clone());
            all.of(ask).loading = Some(start(async move {
                let page = read.clone().make(Arc::clone(&ask_for_page.session)).await;
                lock(&listings).add(&ask_for_page, &read, &page.unwrap_or_default());
                Ok(())
            }));
        }
        all.of(ask).page_worth_waiting_for()?
    };
    page.await.ok()?;
    lock(listings).of(ask).serve(&ask.key)
}

impl Listings {
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.parents.values().flat_map(|listing| listing.singles.keys())
    }

    fn of(&mut self, ask: &Ask) -> &mut Listing {
        self.parents
            .entry(ask.siblings.key())
            .or_insert_with(|| Listing { next: Some(first_page(ask)), ..Listing::default() })
    }

    /// Refreshes under any parent pay for a first page. The rest of a listing needs its own parent's too.
    fn buy_page(&mut self, ask: &Ask) -> Option<Read> {
        let size = page_size(ask);
        let is_affordable = self.items + size <= self.asks * ITEMS_PER_ASK && self.bytes < MAX_BYTES;
        let listing = self.of(ask);
        let has_paid = listing.pages * (size / ITEMS_PER_ASK).max(ASKS_PER_PAGE) <= listing.asks;
        let read = listing.next.take_if(|_| is_affordable && has_paid)?;
        listing.pages += 1;
        self.items += size;
        Some(read)
    }

    fn add(&mut self, ask: &Ask, read: &Read, page: &Json) {
        let (listing, mut items, mut bytes) = (self.of(ask), 0, 0);
        for (key, single) in ask.items.singles(page) {
            let text = single.to_string();
            (items, bytes) = (items + 1, bytes + text.len());
            add_unless_ambiguous(&mut listing.singles, key, text.into());
        }
        listing.next = aws_client::next_page(&read.call, page).map(|call| Read { call, one_page: true });
        listing.loading = None;
        // Pages that are empty, or that fail, must not be free.
        self.items = self.items - page_size(ask) + items.max(ITEMS_PER_ASK / 4);
        self.bytes += bytes;
    }
}

fn page_size(ask: &Ask) -> usize {
    ask.bulk.page.map_or(UNPAGED_SIZE, |(_, size)| size)
}

fn first_page(ask: &Ask) -> Read {
    let mut read = Read { one_page: true, ..ask.siblings.clone() };
    if let Some((member, size)) = ask.bulk.page {
        let operation =
            model::service(read.call.service).and_then(|model| model.operation(read.call.operation));
        let shape = operation.and_then(|operation| operation.input()?.member(member));
        let is_text = shape.is_some_and(|shape| shape.kind() == ShapeKind::String);
        read.call.input[member] = if is_text { size.to_string().into() } else { size.into() };
    }
    read
}

impl Listing {
    fn serve(&mut self, key: &str) -> Option<Json> {
        let single = serde_json::from_str(self.singles.get(key)?.as_ref()?).ok()?;
        self.hits += 1;
        Some(single)
    }

    /// Where few of the objects wanted have turned up so far, a single read is the quicker way.
    fn page_worth_waiting_for(&self) -> Option<Pending<()>> {
        self.loading.clone().filter(|_| self.pages == 1 || self.hits * 4 >= self.asks)
    }
}
