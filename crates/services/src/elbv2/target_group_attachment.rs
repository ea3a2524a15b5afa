//! `aws_lb_target_group_attachment`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const KEY: &[&str] = &["target_group_arn", "target_id", "port", "availability_zone", "quic_server_id"];

pub fn define() -> Definition {
    Definition::new(super::service())
        .keyed_by(KEY, id, parse_id)
        .located_by("target_group_arn")
        .unique(Unique::Upsert(&["target_group_arn", "target_id", "port"]))
        .gone_on(&["TargetGroupNotFound", "InvalidTarget"])
        // A target that is merely unused or unhealthy is still registered, so the state says nothing.
        .status(Status {
            at: "TargetHealth.Reason",
            gone: &["Target.NotRegistered", "Target.DeregistrationInProgress"],
            ..Status::default()
        })
        // An instance cannot be registered until it is running.
        .create(call("RegisterTargets").merging("Targets").retry_on("InvalidTarget", minutes(10)))
        .read(call("DescribeTargetHealth").at("TargetHealthDescriptions"))
        .in_bulk(Bulk::in_parent("DescribeTargetHealth", "TargetHealthDescriptions", in_group, described_key))
        .narrow(this_target)
        .listed_as(listed_target)
        .delete(call("DeregisterTargets").merging("Targets"))
        .member("target_id", "Targets.Id")
        .member("port", "Targets.Port")
        .member("availability_zone", "Targets.AvailabilityZone")
        .member("quic_server_id", "Targets.QuicServerId")
}

/// A target is its id and its port.
fn this_target(cx: &Context, mut described: Vec<Json>) -> Result<Vec<Json>> {
    let has_port = |port: &Json| !cx.get("port").is_set() || port.is_null() || *port == cx.get("port").int();
    described.retain(|it| it.text("Target.Id") == cx.text("target_id") && has_port(it.at("Target.Port")));
    Ok(described)
}

/// Without a port the group's own is meant, which a listing of its targets does not give.
fn in_group(_: &Context, input: &Json) -> Option<(Json, String)> {
    let target = Some(input.at("Targets")).filter(|target| !target["Port"].is_null())?;
    Some((json!({"TargetGroupArn": input["TargetGroupArn"]}), target_key(target)))
}

fn described_key(described: &Json) -> String {
    target_key(&described["Target"])
}

fn target_key(target: &Json) -> String {
    format!("{} {}", target["Id"], target["Port"])
}

fn listed_target(cx: &Context, described: &Json) -> Value {
    let target = &described["Target"];
    Value::from(json!({
        "target_group_arn": cx.text("target_group_arn"),
        "target_id": target["Id"],
        "port": target["Port"],
        "availability_zone": target["AvailabilityZone"],
        "quic_server_id": target["QuicServerId"],
    }))
}

fn id(attachment: &Value) -> String {
    let text = |attribute| attachment.get(attribute).text();
    let port = Some(attachment.get("port").int()).filter(|port| *port != 0).map(|port| port.to_string());
    let parts =
        [text("target_group_arn"), text("target_id"), &port.unwrap_or_default(), text("availability_zone")];
    parts.join(",").trim_end_matches(',').to_owned()
}

fn parse_id(id: &str) -> Result<Value> {
    let malformed =
        || Error::Failed(format!("{id:?} is not TARGET_GROUP_ARN,TARGET_ID[,PORT][,AVAILABILITY_ZONE]."));
    let parts: Vec<&str> = id.split(',').collect();
    let part = |index: usize| parts.get(index).copied().filter(|part| !part.is_empty());
    let (Some(group), Some(target), None) = (part(0), part(1), parts.get(4)) else { return Err(malformed()) };
    let port = part(2).map(str::parse::<u16>).transpose().map_err(|_| malformed())?;
    Ok(json!({"target_group_arn": group, "target_id": target, "port": port, "availability_zone": part(3)})
        .into())
}
