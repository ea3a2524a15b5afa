//! `aws_cloudwatch_log_anomaly_detector`.

use engine::{Definition, JsonExt, Status, Unique, call};
use planner::Rules;

const SETTINGS: &[&str] = &["anomaly_visibility_time", "enabled", "evaluation_frequency", "filter_pattern"];

pub fn define() -> Definition {
    // No call changes these. The peer plans an update, which changes nothing.
    let rules = Rules::default().replaced_by(&["detector_name", "log_group_arn_list"]);
    super::definition()
        .planned_by(rules)
        .identified_as("arn", "anomalyDetectorArn")
        .located_by("arn")
        .unique(Unique::Not)
        .status(Status { at: "anomalyDetectorStatus", gone: &["DELETED"], ..Status::default() })
        .create(call("CreateLogAnomalyDetector"))
        .read(call("GetLogAnomalyDetector"))
        .update(call("UpdateLogAnomalyDetector").sends(SETTINGS))
        .delete(call("DeleteLogAnomalyDetector"))
        .derive("enabled", |cx| (cx.found.text("anomalyDetectorStatus") != "PAUSED").into())
}
