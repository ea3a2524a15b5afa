//! Terraform's plugin protocol 5. Knows nothing of AWS.
//!
//! A provider implements `Provider` and hands it to `serve`. With the `client` feature, `Client` launches
//! any provider's binary and offers the same trait.

pub mod codec;
mod diagnostic;
mod number;
mod types;
mod value;

#[cfg(feature = "client")]
mod client;
#[cfg(feature = "server")]
mod logging;
#[cfg(feature = "server")]
mod provider;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod transport;

/// The protocol's messages, for code that builds or reads a schema.
pub mod proto {
    pub use prost::Message;

    include!(concat!(env!("OUT_DIR"), "/protocol5.rs"));
}

pub use diagnostic::{Diagnostic, Path, Severity, Step};
pub use number::Number;
pub use types::{Signature, Type};
pub use value::Value;

#[cfg(feature = "client")]
pub use client::{Client, LaunchError};
#[cfg(feature = "server")]
pub use {
    async_trait::async_trait,
    logging::start_logging,
    provider::*,
    server::{ServeError, launched_by_cli, serve},
};
