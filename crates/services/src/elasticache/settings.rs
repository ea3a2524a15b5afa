//! What clusters and replication groups have in common.

use engine::{Call, Context, Definition, JsonExt, call, minutes};
use planner::Rules;
use planner::checks::{Outcome, matches};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::rds::checks;

pub const LOGS: &str = "log_delivery_configuration";
pub const NOTHING_TO_DO: &str = "InvalidParameterCombination: No modifications were requested";

pub fn declare(definition: Definition) -> Definition {
    definition
        .located_by("arn")
        .holds_data()
        .local(&["apply_immediately", "final_snapshot_identifier"])
        .unreadable(&["snapshot_arns", "snapshot_name"])
        .member("maintenance_window", "PreferredMaintenanceWindow")
        .member("node_type", "CacheNodeType")
        .member("parameter_group_name", "CacheParameterGroupName")
        .member("subnet_group_name", "CacheSubnetGroupName")
        .derive(LOGS, logs)
}

pub fn rules() -> Rules {
    Rules::default()
        .check("auto_minor_version_upgrade", checks::flag())
        .check("maintenance_window", checks::maintenance_window())
        .check("snapshot_window", checks::backup_window())
        .check("snapshot_arns", matches("^[^,]*$", "hold no comma"))
        .normalise("maintenance_window", checks::lower_case)
        .in_place(&["engine_version"])
        .rule(super::version::replace_on_downgrade)
}

/// AWS changes only Redis into Valkey.
pub fn needs_new_engine(old: &Value, new: &Value) -> bool {
    !(old.text().eq_ignore_ascii_case("redis") && new.text().eq_ignore_ascii_case("valkey"))
}

/// As with the peer, an engine's name in capitals is taken, with a warning.
pub fn warn_of_capitals(config: &Value) -> Result<(), Diagnostic> {
    let engine = config.get("engine").text();
    let lower = engine.to_lowercase();
    if engine != lower && ["redis", "valkey"].contains(&lower.as_str()) {
        return Err(
            Diagnostic::warning("The engine is not in lower case", format!("Write {lower:?}.")).at("engine")
        );
    }
    Ok(())
}

pub fn group_id() -> impl Fn(&Value) -> Outcome {
    matches("^[A-Za-z](-?[0-9A-Za-z])*$", "be letters, digits and single inner hyphens, a letter first")
}

/// Neither takes a change while it is busy with another, such as a snapshot.
pub fn patiently(operation: &'static str) -> Call {
    call(operation)
        .tolerate(NOTHING_TO_DO)
        .retry_on("InvalidCacheClusterState", minutes(10))
        .retry_on("InvalidReplicationGroupState", minutes(10))
}

pub fn deletion(operation: &'static str) -> Call {
    let add_snapshot = |cx: &Context, input: &mut Json| {
        if cx.get("final_snapshot_identifier").is_set() {
            input["FinalSnapshotIdentifier"] = cx.text("final_snapshot_identifier").into();
        }
    };
    call(operation).adjust(&[], add_snapshot).repeat_gives("SnapshotAlreadyExistsFault").then_wait()
}

/// A new object must be whole at once.
pub fn is_immediate(cx: &Context) -> bool {
    cx.creating || cx.get("apply_immediately").is_true()
}

/// An import has no ARN yet, and has asked for nothing.
pub fn may_defer(cx: &Context) -> bool {
    !is_immediate(cx) && cx.prior.get("arn").is_set()
}

/// The stored value stays while it waits for the maintenance window, so that it is not planned again.
pub fn unless_pending(cx: &Context, attribute: &str, pending: impl Into<Value>) -> Value {
    let (stored, pending) = (cx.prior.get(attribute), pending.into());
    if may_defer(cx) && !pending.is_null() && pending == *stored {
        pending
    } else {
        cx.get(attribute).clone()
    }
}

pub fn complete_change(cx: &Context, input: &mut Json) {
    input["ApplyImmediately"] = is_immediate(cx).into();
    if cx.changed("notification_topic_arn") {
        let is_on = cx.get("notification_topic_arn").is_set();
        input["NotificationTopicStatus"] = if is_on { "active" } else { "inactive" }.into();
    }
    if cx.changed(LOGS) {
        let wanted = cx.get(LOGS).items();
        let is_dropped = |old: &&Value| wanted.iter().all(|new| new.get("log_type") != old.get("log_type"));
        let dropped = cx.prior.get(LOGS).items().iter().filter(is_dropped);
        let stopped = dropped.map(|old| json!({"LogType": old.get("log_type").text(), "Enabled": false}));
        input["LogDeliveryConfigurations"] = wanted.iter().map(log_to_aws).chain(stopped).collect();
    }
}

pub fn add_logs(cx: &Context, input: &mut Json) {
    if cx.get(LOGS).is_set() {
        input["LogDeliveryConfigurations"] = cx.get(LOGS).items().iter().map(log_to_aws).collect();
    }
}

fn log_to_aws(log: &Value) -> Json {
    let [destination, kind, format, log_type] =
        ["destination", "destination_type", "log_format", "log_type"].map(|name| log.get(name).text());
    let details = match kind {
        "cloudwatch-logs" => json!({"CloudWatchLogsDetails": {"LogGroup": destination}}),
        _ => json!({"KinesisFirehoseDetails": {"DeliveryStream": destination}}),
    };
    json!({
        "DestinationDetails": details, "DestinationType": kind, "Enabled": true, "LogFormat": format,
        "LogType": log_type,
    })
}

/// A pending entry takes the place of the one of its type, and with no destination, ends it.
pub fn logs(cx: &Context) -> Value {
    let mut held = cx.found.all("LogDeliveryConfigurations");
    for pending in cx.found.all("PendingModifiedValues.LogDeliveryConfigurations") {
        if may_defer(cx) {
            held.retain(|log| log["LogType"] != pending["LogType"]);
            held.push(pending);
        }
    }
    let from_aws = |log: &Json| {
        let places = ["CloudWatchLogsDetails.LogGroup", "KinesisFirehoseDetails.DeliveryStream"];
        let destination =
            places.into_iter().find_map(|place| log["DestinationDetails"].at(place).as_str())?;
        Some(json!({
            "destination": destination, "destination_type": log["DestinationType"],
            "log_format": log["LogFormat"], "log_type": log["LogType"],
        }))
    };
    held.into_iter().filter_map(from_aws).collect()
}

/// AWS goes on naming a topic that was turned off.
pub fn topic(cluster: &Json) -> Value {
    let notifications = &cluster["NotificationConfiguration"];
    if notifications["TopicStatus"] == "active" { notifications.text("TopicArn") } else { "" }.into()
}
