//! CloudWatch Logs.

mod account_policy;
mod anomaly_detector;
mod data_protection_policy;
mod data_protection_policy_document;
mod delivery;
mod delivery_destination;
mod delivery_source;
mod group;
mod metric_filter;
mod query_definition;
mod resource_policy;
mod stream;
mod subscription_filter;

use std::time::Duration;

use engine::{Definition, Entry, Service, Tagging, Unique, call, data, ids, minutes, resource};
use planner::checks::{Outcome, matches};
use serde_json::json;
use tfplugin::Value;

pub static TYPES: [Entry; 15] = [
    data(&["aws_cloudwatch_log_data_protection_policy_document"], data_protection_policy_document::define),
    data(&["aws_cloudwatch_log_group"], group::lookup),
    data(&["aws_cloudwatch_log_groups"], group::plural),
    resource(&["aws_cloudwatch_log_account_policy"], account_policy::define),
    resource(&["aws_cloudwatch_log_anomaly_detector"], anomaly_detector::define),
    resource(&["aws_cloudwatch_log_data_protection_policy"], data_protection_policy::define),
    resource(&["aws_cloudwatch_log_delivery"], delivery::define),
    resource(&["aws_cloudwatch_log_delivery_destination"], delivery_destination::define),
    resource(&["aws_cloudwatch_log_delivery_source"], delivery_source::define),
    resource(&["aws_cloudwatch_log_group"], group::define),
    resource(&["aws_cloudwatch_log_metric_filter"], metric_filter::define),
    resource(&["aws_cloudwatch_log_resource_policy"], resource_policy::define),
    resource(&["aws_cloudwatch_log_stream"], stream::define),
    resource(&["aws_cloudwatch_log_subscription_filter"], subscription_filter::define),
    resource(&["aws_cloudwatch_query_definition"], query_definition::define),
];

const IN_GROUP: &[&str] = &["log_group_name", "name"];

const UNSEEN: &[(&str, Duration)] = &[
    ("AccessDeniedException: The specified KMS key does not exist or is not allowed", minutes(2)),
    ("InvalidParameterException: Could not deliver test message", minutes(5)),
    ("InvalidParameterException: Could not execute the lambda function", minutes(5)),
    ("ValidationException: Make sure you have given CloudWatch Logs permission", minutes(5)),
    // Writes to one group must take turns.
    ("OperationAbortedException", minutes(5)),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "resourceArn", "tags");
    Definition::new(Service { name: "logs", tagging: Some(tagging), unseen: UNSEEN })
        .gone_on(&["ResourceNotFoundException"])
}

/// A filter is put by its name in a group, and read by a prefix of that name.
fn filter(
    (describe, at): (&'static str, &'static str),
    id: impl Fn(&Value) -> String + Send + Sync + 'static,
    import_separator: &'static str,
) -> Definition {
    definition()
        .keyed_by(IN_GROUP, id, ids::split(IN_GROUP, import_separator))
        .unlocated()
        .unique(Unique::Upsert(IN_GROUP))
        .one_at_a_time_per("log_group_name")
        .read(call(describe).at(at).member("name", "filterNamePrefix"))
        .picked_by(&["name"])
        .listed_by(call(describe).at(at))
        .listed_as(|cx, it| {
            json!({"log_group_name": cx.text("log_group_name"), "name": it["filterName"]}).into()
        })
        .member("name", "filterName")
}

fn is_group_name() -> impl Fn(&Value) -> Outcome {
    matches(r"^[\w./#-]{1,512}$", "be up to 512 letters, digits and any of _ . / # -")
}
