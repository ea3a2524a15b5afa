//! The lifecycle of every type, written once. Knows no type's name.

mod arn;
mod audit;
mod bulk;
mod context;
mod declare;
mod error;
mod generate;
mod home;
mod identity;
pub mod ids;
mod ledger;
mod lifecycle;
mod mapping;
mod names;
mod paths;
mod patience;
mod recent;
mod secrets;
mod session;
mod tags;
mod urls;
mod wanted;
mod write_only;

pub use arn::Arn;
pub use context::Context;
pub use declare::{
    Bag, Bulk, Call, Definition, Dependants, Entry, Hook, Implemented, Service, Status, Unique, action, call,
    data, ephemeral, resource,
};
pub use error::{Error, Result};
pub use lifecycle::{Change, ImportKey, Outcome, Stored, upgrade_identity, upgrade_state};
pub use names::{token, unique_id};
pub use paths::JsonExt;
pub use patience::{Patience, minutes};
pub use session::Session;
pub use tags::{Tagging, pairs_to_map};
pub use write_only::refuse_write_only;
