//! Amazon MQ.

mod broker;
mod configuration;

use engine::{Context, Entry, Service, Tagging, call, data, resource};
use tfplugin::Value;

pub static TYPES: [Entry; 3] = [
    data(&["aws_mq_broker"], broker::lookup),
    resource(&["aws_mq_broker"], broker::define),
    resource(&["aws_mq_configuration"], configuration::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceArn");
    let tagging = Tagging { add: on_arn("CreateTags"), remove: on_arn("DeleteTags"), list: None };
    Service { name: "mq", tagging: Some(tagging), unseen: &[] }
}

/// AWS takes its keywords in any letter case, and returns them in its own. Another spelling could replace the object.
fn as_spelled(cx: &Context) -> Value {
    let keywords = ["authentication_strategy", "deployment_mode", "engine_type", "storage_type"];
    let is_respelt = |name: &&str| {
        cx.prior.get(name).is_set() && cx.prior.get(name).text().eq_ignore_ascii_case(cx.text(name))
    };
    Value::object(keywords.into_iter().filter(is_respelt).map(|name| (name, cx.prior.get(name).clone())))
}

/// Whether `stored` is the running version, or that without its patch, which AWS chooses.
fn is_version(stored: &str, running: &str) -> bool {
    !stored.is_empty() && format!("{running}.").starts_with(&format!("{stored}."))
}
