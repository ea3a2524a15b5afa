//! One read of AWS, as it is made when nothing is shared.

use std::sync::Arc;

use aws_client::user_agent;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use serde_json::Value as Json;

use crate::{Error, Result, Session};

/// A reply that several may wait for.
pub(super) type Pending<T> = Shared<BoxFuture<'static, Result<T>>>;

#[derive(Clone, PartialEq)]
pub(crate) struct Read {
    pub call: aws_client::Call,
    pub one_page: bool,
}

impl Read {
    pub async fn make(self, session: Arc<Session>) -> Result<Json> {
        let (api, call) = (&*session.api, &self.call);
        let pages = async {
            if self.one_page { api.call(call).await } else { aws_client::all_pages(api, call).await }
        };
        Ok(session.stop.run_until_cancelled(pages).await.ok_or(Error::Interrupted)??)
    }

    /// The same for two reads only if they are the same.
    pub(super) fn key(&self) -> String {
        format!("{:?} {} {}", self.call, self.one_page, self.call.input)
    }
}

/// Runs `work` to its end, whether or not anyone goes on waiting for it.
pub(super) fn start<T: Clone + Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Pending<T> {
    let task = tokio::spawn(user_agent::inheriting(work));
    task.map(|joined| joined.unwrap_or_else(|_| Err(Error::own_fault()))).boxed().shared()
}
