//! Values that AWS rewrites in the same way in many services.

pub mod fifo;
pub mod json;
pub mod policy;
pub mod search;
pub mod time;
