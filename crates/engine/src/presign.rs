//! Signs a call for someone else to make.

use std::time::Duration;

use crate::{Call, Context, Error, Result, mapping};

impl Context {
    /// A URL that makes `call` for whoever sends it with these headers. It is as secret as a credential.
    pub async fn presign(&self, call: &Call, headers: &[(&str, &str)], lifetime: Duration) -> Result<String> {
        let request = self.request(call, mapping::input(self, call)?);
        let signing = self.session.api.presign(&request, headers, lifetime);
        Ok(self.session.stop.run_until_cancelled(signing).await.ok_or(Error::Interrupted)??)
    }
}
