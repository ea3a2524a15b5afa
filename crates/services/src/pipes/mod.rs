//! EventBridge Pipes.

mod pipe;
mod plan;

use engine::{Entry, resource};

pub static TYPES: [Entry; 1] = [resource(&["aws_pipes_pipe"], pipe::define)];
