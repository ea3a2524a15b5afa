//! Merges the writes that wait on one parent into one call, where AWS takes a batch whole or not at all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use aws_client::{Call, Reply};
use serde_json::Value as Json;

use super::convoy::Convoy;
use crate::session::lock;
use crate::{Error, Result, Session};

/// A batch that is still too large for AWS is refused, and then sent apart.
const MOST_WRITES: usize = 50;

/// How many writes the call carried, and its result.
type Outcome = (usize, Result<Reply>);

#[derive(Default)]
pub(crate) struct Merges(Mutex<HashMap<String, Arc<Convoy<Json, Outcome>>>>);

impl Session {
    pub(crate) async fn write(&self, call: &Call) -> Result<Reply> {
        if self.stop.is_cancelled() {
            return Err(Error::Interrupted);
        }
        Ok(self.send(call).await?)
    }

    /// Calls that differ only in the list at the dotted path `list` go as one.
    pub(crate) async fn write_merged(self: &Arc<Self>, call: &Call, list: &str) -> Result<Reply> {
        let (pointer, mut merged) = (format!("/{}", list.replace('.', "/")), call.clone());
        let Some(own) = merged.input.pointer_mut(&pointer).map(Json::take) else {
            return self.write(call).await;
        };
        let key = format!("{merged:?} {}", merged.input);
        let convoy = Arc::clone(lock(&self.merges.0).entry(key).or_default());
        let session = Arc::clone(self);
        let send = move |lists: Vec<Json>| async move {
            if let Some(slot) = merged.input.pointer_mut(&pointer) {
                *slot = lists.iter().filter_map(Json::as_array).flatten().cloned().collect();
            }
            (lists.len(), session.write(&merged).await)
        };
        match convoy.join(own, MOST_WRITES, send).await.ok_or_else(Error::own_fault)? {
            // The refusal may be for another's item, so each must hear its own answer.
            (2.., Err(error)) if error.is_clients_fault() => match error.follows_lost_reply() {
                true => self.write_again(call).await,
                false => self.write(call).await,
            },
            (_, result) => result,
        }
    }

    /// For a part of a batch that may have taken effect unheard. It is still in flight, so no stop ends it.
    async fn write_again(&self, call: &Call) -> Result<Reply> {
        match self.send(call).await {
            Ok(reply) => Ok(Reply { after_lost_reply: true, ..reply }),
            Err(error) => Err(aws_client::Error { after_lost_reply: true, ..error }.into()),
        }
    }

    /// Makes the call whether or not the run was stopped.
    pub(crate) async fn send(&self, call: &Call) -> Result<Reply, aws_client::Error> {
        let _writing = self.shelves.writing();
        self.api.send(call).await
    }
}
