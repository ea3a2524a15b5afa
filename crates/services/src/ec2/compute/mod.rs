//! EC2's instances, and what they are launched from and with.

mod ami;
mod availability_zones;
mod instance;

use engine::{Entry, data, resource};

use super::{bulk, service};

pub static TYPES: [Entry; 3] = [
    data(&["aws_ami"], ami::define),
    data(&["aws_availability_zones"], availability_zones::define),
    resource(&["aws_instance"], instance::define),
];
