//! What the types of several services share.

pub mod blob;
pub mod fifo;
pub mod files;
pub mod hash;
pub mod input;
pub mod instance_requirements;
pub mod json;
pub mod pgp;
pub mod policy;
pub mod scaling_steps;
pub mod search;
pub mod subnet_group;
pub mod time;
