//! Where credentials come from, and how they are kept fresh.

mod agent;
mod cache;
mod chain;
mod container;
mod document;
mod instance;
mod login;
mod process;
mod profile_keys;
mod role;
mod sso;
mod token_file;

use async_trait::async_trait;
pub use aws_credential_types::Credentials;
pub(crate) use cache::Cache;
pub use chain::{Chain, Origin, Surroundings};
pub(crate) use container::is_container_agent;
pub use instance::InstanceMetadata;
pub use role::{Role, WebIdentityToken};

/// Something that can give credentials, and give newer ones when asked again.
#[async_trait]
pub trait CredentialSource: Send + Sync {
    /// An error says why there are none, and never quotes a secret.
    async fn load(&self) -> Result<Credentials, String>;
}

/// Keys that were given outright, which can never be renewed.
#[async_trait]
impl CredentialSource for Credentials {
    async fn load(&self) -> Result<Credentials, String> {
        Ok(self.clone())
    }
}

pub fn keys(access_key: &str, secret_key: &str, token: Option<&str>) -> Credentials {
    Credentials::new(access_key, secret_key, token.map(str::to_owned), None, "keys")
}
