//! Managed Streaming for Apache Kafka.

mod cluster;
mod cluster_policy;
mod configuration;
mod lookup;
mod scram_secrets;
mod serverless_cluster;
mod topic;
mod vpc_connection;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 14] = [
    data(&["aws_msk_bootstrap_brokers"], lookup::bootstrap_brokers),
    data(&["aws_msk_broker_nodes"], lookup::broker_nodes),
    data(&["aws_msk_cluster"], cluster::lookup),
    data(&["aws_msk_configuration"], configuration::lookup),
    data(&["aws_msk_kafka_version"], lookup::kafka_version),
    data(&["aws_msk_topic"], topic::lookup),
    data(&["aws_msk_vpc_connection"], vpc_connection::lookup),
    resource(&["aws_msk_cluster"], cluster::define),
    resource(&["aws_msk_cluster_policy"], cluster_policy::define),
    resource(&["aws_msk_configuration"], configuration::define),
    resource(&["aws_msk_scram_secret_association"], scram_secrets::define),
    resource(&["aws_msk_serverless_cluster"], serverless_cluster::define),
    resource(&["aws_msk_topic"], topic::define),
    resource(&["aws_msk_vpc_connection"], vpc_connection::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).member("id", "ResourceArn");
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list: None };
    Service { name: "kafka", tagging: Some(tagging), unseen: &[] }
}
