//! Those who arrive together, or while a call is in flight, go in one call.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_client::user_agent;
use tokio::sync::{Mutex as AsyncMutex, oneshot};

use crate::session::lock;

/// Terraform's calls come in waves, each spread over about this long.
const GATHERING: Duration = Duration::from_millis(20);

pub(super) struct Convoy<Item, Outcome> {
    waiting: Mutex<Vec<(Item, oneshot::Sender<Outcome>)>>,
    road: AsyncMutex<()>,
}

impl<Item, Outcome> Default for Convoy<Item, Outcome> {
    fn default() -> Self {
        Self { waiting: Mutex::default(), road: AsyncMutex::default() }
    }
}

impl<Item: Send + 'static, Outcome: Clone + Send + 'static> Convoy<Item, Outcome> {
    /// The outcome of the call that carried `item`, among at most `limit`. None if that call panicked.
    ///
    /// Any member's `send` may be the one that makes the call.
    pub async fn join<Sending: Future<Output = Outcome> + Send>(
        self: Arc<Self>,
        item: Item,
        limit: usize,
        send: impl FnOnce(Vec<Item>) -> Sending + Send + 'static,
    ) -> Option<Outcome> {
        let (sender, receiver) = oneshot::channel();
        lock(&self.waiting).push((item, sender));
        // A task of its own, so that a member who gives up does not strand the others.
        tokio::spawn(user_agent::inheriting(async move {
            tokio::time::sleep(GATHERING).await;
            let _road = self.road.lock().await;
            let (items, senders) = self.board(limit);
            if !items.is_empty() {
                let outcome = send(items).await;
                senders.into_iter().for_each(|sender| drop(sender.send(outcome.clone())));
            }
        }));
        receiver.await.ok()
    }

    fn board(&self, limit: usize) -> (Vec<Item>, Vec<oneshot::Sender<Outcome>>) {
        let mut waiting = lock(&self.waiting);
        let count = waiting.len().min(limit);
        waiting.drain(..count).unzip()
    }
}
