//! CloudWatch's alarms, dashboards and metric streams.

mod composite_alarm;
mod dashboard;
mod metric_alarm;
mod metric_stream;

use engine::{Bulk, Definition, Entry, Service, Tagging, Unique, call, minutes, resource};
use serde_json::json;

pub static TYPES: [Entry; 4] = [
    resource(&["aws_cloudwatch_composite_alarm"], composite_alarm::define),
    resource(&["aws_cloudwatch_dashboard"], dashboard::define),
    resource(&["aws_cloudwatch_metric_alarm"], metric_alarm::define),
    resource(&["aws_cloudwatch_metric_stream"], metric_stream::define),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "ResourceARN", "Tags");
    let unseen = &const { [("ConcurrentModificationException", minutes(2))] };
    Definition::new(Service { name: "cloudwatch", tagging: Some(tagging), unseen })
        .located_by("arn")
        .gone_on(&["ResourceNotFound", "ResourceNotFoundException"])
}

/// `names` leads to the names of this kind of alarm in a reply.
fn alarm(kind: &'static str, names: &'static str) -> Definition {
    let list = names.trim_end_matches(".AlarmName");
    let describe = || call("DescribeAlarms").at(list).with("AlarmTypes", json!([kind]));
    definition()
        .named_by("alarm_name", "AlarmName")
        .unique(Unique::shared(&["alarm_name"], "ResourceConflict", describe().sends(&["alarm_name"])))
        .holds_no_data()
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeAlarms", names).listed("MaxRecords", 100))
        // An alarm cannot go while a composite alarm names it, and that one's delete takes a moment to show.
        .delete(call("DeleteAlarms").retry_on("ValidationError: composite alarm", minutes(2)))
}
