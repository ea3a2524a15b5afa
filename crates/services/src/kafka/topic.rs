//! `aws_msk_topic`, and its data source.

use engine::{Context, Definition, Status, Unique, call, minutes};
use planner::Rules;
use serde_json::{Map, Value as Json, json};
use tfplugin::Value;

use crate::common::base64_text;

const KEY: &[&str] = &["cluster_arn", "name"];
const STATUS: Status = Status { at: "Status", ready: &["ACTIVE"], failed: &[], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    let rules = Rules::default()
        .times_out_after(
            &const { [("create", minutes(30)), ("update", minutes(30)), ("delete", minutes(30))] },
        )
        .same_when("configs", crate::common::json::same);
    // AWS takes no call that changes nothing, and cannot give a setting back to its default.
    let configure = call("UpdateTopic").sends(&["configs"]).when(planner::is_set("configs")).then_wait();
    Definition::new(super::service())
        .planned_by(rules)
        .joined_key(KEY, ",")
        .located_by("cluster_arn")
        .unique(Unique::refused(KEY, "TopicExistsException", call("DescribeTopic")))
        .holds_data()
        .gone_on(&["NotFoundException", "UnknownTopicOrPartitionException"])
        .status(STATUS)
        .create(call("CreateTopic"))
        .read(call("DescribeTopic"))
        .listed_by(call("ListTopics").at("Topics"))
        .listed_as(|cx, topic| {
            json!({"cluster_arn": cx.text("cluster_arn"), "name": topic["TopicName"]}).into()
        })
        .update(call("UpdateTopic").sends(&["partition_count"]).then_wait())
        .update(configure)
        .delete(call("DeleteTopic").then_wait())
        .with(members)
        .derive("configs_actual", |cx| cx.get("configs").clone())
        .derive("configs", as_configured)
}

pub fn lookup() -> Definition {
    Definition::new(super::service()).search(call("DescribeTopic")).with(members)
}

fn members(topic: Definition) -> Definition {
    topic.member("arn", "TopicArn").member("name", "TopicName").convert(
        "configs",
        base64_text::to_aws,
        base64_text::from_aws,
    )
}

/// AWS returns every setting, as text. Only those that were configured count.
fn as_configured(cx: &Context) -> Value {
    let parse = |text: &str| serde_json::from_str::<Map<String, Json>>(text).ok();
    let stored = cx.prior.get("configs");
    let is_imported = !cx.prior.get("partition_count").is_set();
    if is_imported {
        return cx.get("configs_actual").clone();
    }
    let (Some(wanted), Some(held)) = (parse(stored.text()), parse(cx.text("configs_actual"))) else {
        return stored.clone();
    };
    let as_text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let is_held = |(name, value): (&String, &Json)| held.get(name).map(as_text) == Some(as_text(value));
    if wanted.iter().all(is_held) {
        return stored.clone();
    }
    let configured: Json = held.into_iter().filter(|(name, _)| wanted.contains_key(name)).collect();
    // The line's end is only to match the peer.
    format!("{configured}\n").into()
}
