//! CodeDeploy.

mod app;
mod deployment_group;

use std::time::Duration;

use engine::{Context, Definition, Entry, Service, Tagging, call, minutes, resource};
use serde_json::Value as Json;

pub static TYPES: [Entry; 2] = [
    resource(&["aws_codedeploy_app"], app::define),
    resource(&["aws_codedeploy_deployment_group"], deployment_group::define),
];

const NO_APP: &str = "ApplicationDoesNotExistException";
const UNSEEN: &[(&str, Duration)] =
    &[("InvalidRoleException", minutes(5)), ("InvalidTriggerConfigException: Topic ARN", minutes(5))];

/// No reply has an ARN, so `name_it` works it out for the tagging calls.
fn definition(name_it: fn(&Context, &mut Json)) -> Definition {
    let on_arn = |operation| call(operation).adjust(&["arn"], name_it);
    let list = Some(on_arn("ListTagsForResource").at("Tags"));
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list };
    Definition::new(Service { name: "codedeploy", tagging: Some(tagging), unseen: UNSEEN }).located_by("arn")
}
