//! The vocabulary in which a type's file says how Terraform's schema and AWS's API meet.

mod bag;
mod bulk;
mod call;
mod definition;
mod facts;
mod hook;
mod listing;
mod lookup;
mod members;
mod registry;
mod steps;

pub use bag::Bag;
pub use bulk::Bulk;
pub(crate) use bulk::{Items, Key};
pub use call::{Call, call};
pub(crate) use call::{Grouping, Selection};
pub use definition::Definition;
pub(crate) use definition::{Reader, Writer};
pub use facts::{Dependants, Service, Status, Unique};
pub(crate) use facts::{Recreation, UniqueName};
pub use hook::Hook;
pub(crate) use listing::Listing;
pub(crate) use lookup::Lookup;
pub use registry::{Entry, Implemented, action, data, ephemeral, resource};

/// Dotted paths of attributes, without indexes.
pub(crate) type Paths = &'static [&'static str];
