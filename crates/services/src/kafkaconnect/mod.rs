//! MSK Connect.

mod custom_plugin;
mod worker_configuration;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 4] = [
    data(&["aws_mskconnect_custom_plugin"], custom_plugin::lookup),
    data(&["aws_mskconnect_worker_configuration"], worker_configuration::lookup),
    resource(&["aws_mskconnect_custom_plugin"], custom_plugin::define),
    resource(&["aws_mskconnect_worker_configuration"], worker_configuration::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "resourceArn");
    let list = Some(on_arn("ListTagsForResource").at("tags"));
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list };
    Service { name: "kafkaconnect", tagging: Some(tagging), unseen: &[] }
}
