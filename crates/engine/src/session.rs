//! One configured provider: what all of its lifecycle calls share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aws_client::Api;
use planner::Settings;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio_util::sync::CancellationToken;

use crate::bulk::{Merges, Shelves};
use crate::ledger::Ledger;
use crate::recent::Recent;
use crate::{Error, Implemented, Result};

pub struct Session {
    pub(crate) api: Arc<dyn Api>,
    pub(crate) settings: Settings,
    /// The caller's account, unless the provider was told not to ask for it.
    pub(crate) account: Option<String>,
    pub(crate) stop: CancellationToken,
    pub(crate) recent: Recent,
    pub(crate) ledger: Ledger,
    pub(crate) recreated_in_place: Vec<Implemented>,
    pub(crate) shelves: Shelves,
    pub(crate) merges: Merges,
    pub(crate) constants: Mutex<HashMap<String, String>>,
    turns: Mutex<HashMap<String, Arc<AsyncMutex<()>>>>,
}

impl Session {
    /// Cancelling `stop` ends every wait and every read. A write in flight runs on, so that its result is kept.
    pub fn new(
        api: Arc<dyn Api>,
        settings: Settings,
        account: Option<String>,
        stop: CancellationToken,
    ) -> Self {
        let (recent, ledger, recreated_in_place, shelves, merges, constants, turns) = Default::default();
        Self {
            api,
            settings,
            account,
            stop,
            recent,
            ledger,
            recreated_in_place,
            shelves,
            merges,
            constants,
            turns,
        }
    }

    /// Waits until no other change holds the turn for `parent`.
    pub(crate) async fn turn(&self, parent: &str) -> Result<OwnedMutexGuard<()>> {
        let turn = Arc::clone(lock(&self.turns).entry(parent.to_owned()).or_default());
        self.stop.run_until_cancelled(turn.lock_owned()).await.ok_or(Error::Interrupted)
    }
}

/// A panic in one call must not stop the others, and leaves none of these collections half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
