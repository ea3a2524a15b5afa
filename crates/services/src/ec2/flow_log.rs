//! `aws_flow_log`.

use engine::{Context, Definition, JsonExt, Unique};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::describe::{Described, owned};
use super::outcomes::for_many;

const LOGS: Described = Described { operation: "DescribeFlowLogs", id: "FlowLogs.FlowLogId", filter: "" };
/// What can be logged: its attribute, its type, and the start of its id. The first start that fits counts.
const SUBJECTS: [(&str, &str, &str); 6] = [
    ("eni_id", "NetworkInterface", "eni-"),
    ("regional_nat_gateway_id", "RegionalNatGateway", "nat-"),
    ("subnet_id", "Subnet", "subnet-"),
    ("transit_gateway_attachment_id", "TransitGatewayAttachment", "tgw-attach-"),
    ("transit_gateway_id", "TransitGateway", "tgw-"),
    ("vpc_id", "VPC", "vpc-"),
];
const SUBJECT_NAMES: &[&str] =
    &[SUBJECTS[0].0, SUBJECTS[1].0, SUBJECTS[2].0, SUBJECTS[3].0, SUBJECTS[4].0, SUBJECTS[5].0];

pub fn define() -> Definition {
    let create = for_many("CreateFlowLogs", Some("InvalidParameter: Unable to assume given IAM role"));
    LOGS.resource()
        .planned_by(Rules::default().optional_block("destination_options"))
        .identified_by("FlowLogIds")
        .with(owned("vpc-flow-log"))
        .unique(Unique::ByToken)
        .gone_on(&["InvalidFlowLogId.NotFound"])
        .create(create.adjust(SUBJECT_NAMES, add_subject).with_token("ClientToken"))
        .delete(for_many("DeleteFlowLogs", None))
        .upgrade(0, |_| {})
        .member("iam_role_arn", "DeliverLogsPermissionArn")
        .convert("log_destination", |arn| without_wildcard(arn.text()).into(), |arn| arn.into())
        .derive("log_destination", destination)
        .derive_several(SUBJECT_NAMES, subject)
        .derive("traffic_type", traffic_type)
}

/// A log group's ARN is often given with this ending, which AWS refuses here.
fn without_wildcard(arn: &str) -> &str {
    arn.strip_suffix(":*").unwrap_or(arn)
}

fn add_subject(cx: &Context, input: &mut Json) {
    if let Some((name, kind, _)) = SUBJECTS.into_iter().find(|(name, ..)| cx.get(name).is_set()) {
        input["ResourceIds"] = json!([cx.text(name)]);
        input["ResourceType"] = kind.into();
    }
    // AWS logs all of a transit gateway's traffic, and refuses to be told so.
    if input.text("ResourceType").starts_with("TransitGateway") {
        input["TrafficType"] = Json::Null;
    }
}

fn subject(cx: &Context) -> Value {
    let id = cx.found.text("ResourceId");
    let kind = SUBJECTS.into_iter().find(|(.., start)| id.starts_with(start));
    Value::object(kind.map(|(name, ..)| (name, id.into())))
}

fn traffic_type(cx: &Context) -> Value {
    let is_of_transit = cx.found.text("ResourceId").starts_with("tgw-");
    if is_of_transit { cx.prior.get("traffic_type") } else { cx.get("traffic_type") }.clone()
}

/// A flow log that was given a log group's name has no destination of its own.
fn destination(cx: &Context) -> Value {
    let written = cx.prior.get("log_destination").text();
    match (cx.found.text("LogDestination"), cx.found.text("LogGroupName")) {
        ("", "") => "".into(),
        ("", group) => cx.arn("logs", cx.account(), &format!("log-group:{group}")).into(),
        (arn, _) if arn == without_wildcard(written) => written.into(),
        (arn, _) => arn.into(),
    }
}
