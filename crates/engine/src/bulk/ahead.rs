//! Starts a refresh's side reads while its main read is still in flight.
//!
//! They are first run on the stored state, only to see which calls they make. They then run in earnest, and a
//! call that comes out the same is already on its way. So a wrong guess costs a call, and never a value.

use std::sync::Mutex;

use serde_json::Value as Json;

use super::declared;
use super::read::{Pending, Read, start};
use crate::paths::any_text;
use crate::session::lock;
use crate::{Bulk, Context, Error, Result};

#[derive(Default)]
pub(crate) struct Ahead(Mutex<Vec<(Read, Pending<Json>)>>);

impl Ahead {
    /// Without the main read's reply a hook may ask for nonsense, so a call goes out only if it names the
    /// object, or its reply is one that all objects share.
    pub(super) async fn guess(&self, cx: &Context, read: Read) -> Result<Json> {
        let is_its_name = |text: &str| !text.is_empty() && [cx.id(), cx.text("arn")].contains(&text);
        if !any_text(&read.call.input, &is_its_name) && !declared(cx, &read).is_some_and(Bulk::is_kept) {
            return Err(Error::Interrupted);
        }
        let (owned, early) = (cx.clone(), read.clone());
        let pending = start(async move { super::shared(&owned, early).await });
        lock(&self.0).push((read, pending.clone()));
        pending.await
    }

    /// A reply serves once, so that a retry or a poll asks afresh.
    pub(super) fn take(&self, read: &Read) -> Option<Pending<Json>> {
        let mut guesses = lock(&self.0);
        let index = guesses.iter().position(|(guessed, _)| guessed == read)?;
        Some(guesses.remove(index).1)
    }
}
