//! The whole client against a scripted server. Tokio's clock is paused, so waiting takes no time.

mod credentials;
mod home;
mod logging;
mod network;
mod paging;
mod replies;
mod requests;
mod retries;
mod server;
mod signatures;
mod sources;
