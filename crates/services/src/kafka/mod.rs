//! Managed Streaming for Apache Kafka.

mod cluster;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 2] =
    [data(&["aws_msk_cluster"], cluster::lookup), resource(&["aws_msk_cluster"], cluster::define)];

fn service() -> Service {
    let on_arn = |operation| call(operation).member("id", "ResourceArn");
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list: None };
    Service { name: "kafka", tagging: Some(tagging), unseen: &[] }
}
