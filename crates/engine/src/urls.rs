//! What the client does besides calls: signs one for someone else to make, and fetches a public document.

use std::time::Duration;

use crate::{Call, Context, Error, Result, mapping};

impl Context {
    /// A URL that makes `call` for whoever sends it with these headers. It is as secret as a credential.
    pub async fn presign(&self, call: &Call, headers: &[(&str, &str)], lifetime: Duration) -> Result<String> {
        let request = self.request(call, mapping::input(self, call)?);
        let signing = self.session.api.presign(&request, headers, lifetime);
        Ok(self.session.stop.run_until_cancelled(signing).await.ok_or(Error::Interrupted)??)
    }

    /// The body at `url`, fetched through the provider's proxy, and with no credentials.
    pub async fn download(&self, url: &str) -> Result<Vec<u8>> {
        let fetched = self.session.stop.run_until_cancelled(self.session.api.download(url)).await;
        fetched
            .ok_or(Error::Interrupted)?
            .map_err(|cause| Error::Failed(format!("Cannot fetch {url}: {cause}")))
    }
}
