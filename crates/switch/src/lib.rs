//! The commands that check a folder, switch it to tfaws and back, and compare the two providers.
//! docs/switching.md describes them.

mod check;
mod cli;
mod compare;
mod enable;
mod project;
mod report;
#[cfg(test)]
mod sample;
mod scratch;

pub use check::{CheckOptions, check, refuse_later_state};
pub use compare::compare;
pub use enable::{disable, enable};
pub use project::Project;
pub use report::Report;

/// The release of the peer whose interface tfaws has.
const PEER_VERSION: &str = "6.46.0";
