//! What the types of several services share.

pub mod base64_text;
pub mod blob;
pub mod changes;
pub mod fifo;
pub mod files;
pub mod hash;
pub mod input;
pub mod instance_requirements;
pub mod json;
pub mod modelled;
pub mod parameter_group;
pub mod pgp;
pub mod policy;
pub mod preference;
pub mod scaling_steps;
pub mod search;
pub mod subnet_group;
pub mod time;
pub mod version;
