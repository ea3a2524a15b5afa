//! One client for every AWS service, driven by AWS's API models. It knows nothing of Terraform.
//!
//! A [`Call`] is checked against its [`model`], written by [`wire`], addressed by [`endpoint`], signed
//! with [`credentials`], and carried by a [`transport`] until it succeeds or is not worth repeating.

// An error is large, but rare, and callers match on its fields.
#![allow(clippy::result_large_err)]

mod api;
mod attachment;
mod client;
mod clock;
pub mod credentials;
pub mod endpoint;
mod environment;
mod error;
mod exchange;
mod limiter;
pub mod model;
mod paging;
mod partition;
mod presign;
mod redact;
mod retry;
mod retry_quota;
mod search;
mod settings;
mod shared_files;
mod sign;
pub mod transport;
pub mod user_agent;
pub mod wire;

pub use api::{Api, Call, Reply};
pub use attachment::Attachment;
pub use client::Client;
pub use endpoint::{CustomEndpoints, Endpoints};
pub use environment::Environment;
pub use error::{Error, ErrorKind};
pub use model::{Verdict, Waiter};
pub use paging::{all_pages, next_page};
pub use partition::{Partition, partition_of, region_description};
use search::search;
pub use settings::{RetryMode, Settings};
pub use shared_files::{ProfileSet, SharedFiles};
