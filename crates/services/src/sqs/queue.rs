//! `aws_sqs_queue`.

use engine::{Call, Context, Definition, Unique, call, minutes};
use planner::{Draft, Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::fifo::{self, Channel};
use crate::common::{json, policy};

pub const NOT_FOUND: &[&str] = &["AWS.SimpleQueueService.NonExistentQueue", "QueueDoesNotExist"];
const REUSE_PERIOD: &str = "kms_data_key_reuse_period_seconds";
const DEFAULT_REUSE_PERIOD: i64 = 300;
const REDRIVE: [&str; 2] = ["redrive_allow_policy", "redrive_policy"];
/// AWS holds these as text under keys.
const ATTRIBUTES: &[(&str, &str)] = &[
    ("content_based_deduplication", "Attributes.ContentBasedDeduplication"),
    ("deduplication_scope", "Attributes.DeduplicationScope"),
    ("delay_seconds", "Attributes.DelaySeconds"),
    ("fifo_throughput_limit", "Attributes.FifoThroughputLimit"),
    (REUSE_PERIOD, "Attributes.KmsDataKeyReusePeriodSeconds"),
    ("kms_master_key_id", "Attributes.KmsMasterKeyId"),
    ("max_message_size", "Attributes.MaximumMessageSize"),
    ("message_retention_seconds", "Attributes.MessageRetentionPeriod"),
    ("policy", "Attributes.Policy"),
    ("receive_wait_time_seconds", "Attributes.ReceiveMessageWaitTimeSeconds"),
    (REDRIVE[0], "Attributes.RedriveAllowPolicy"),
    (REDRIVE[1], "Attributes.RedrivePolicy"),
    ("sqs_managed_sse_enabled", "Attributes.SqsManagedSseEnabled"),
    ("visibility_timeout_seconds", "Attributes.VisibilityTimeout"),
];
const QUEUE: Channel = Channel {
    noun: "queue",
    flag: "fifo_queue",
    longest_name: 80,
    fifo_only: &["content_based_deduplication"],
};

pub fn define() -> Definition {
    let settings = ATTRIBUTES.iter().map(|(attribute, _)| *attribute).collect::<Vec<_>>().leak();
    Definition::new(super::service())
        .planned_by(rules())
        .identified_by("QueueUrl")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .name_ends_with(|cx| fifo::ending(cx.get("fifo_queue").is_true()).to_owned())
        .unique(Unique::adopted(&["name"], "QueueAlreadyExists", call("GetQueueUrl").sends(&["name"])))
        .holds_data()
        .gone_on(NOT_FOUND)
        .create(
            call("CreateQueue")
                .adjust(&[], leave_out_fifo_settings)
                .retry_on("AWS.SimpleQueueService.QueueDeletedRecently", minutes(2)),
        )
        .read(call("GetQueueAttributes").with("AttributeNames", json!(["All"])))
        .listed_by(list())
        .update(call("SetQueueAttributes").sends_changed(settings).adjust(&[], add_reuse_period))
        .delete(call("DeleteQueue").then_wait())
        .member("name", "QueueName")
        .member("arn", "Attributes.QueueArn")
        .member("fifo_queue", "Attributes.FifoQueue")
        .derive("name", |cx| cx.text("arn").rsplit(':').next().into())
        .derive("url", |cx| cx.id().into())
        // Without a key of the user's, AWS drops the period without a word.
        .only_when(is_set("kms_master_key_id"), &[REUSE_PERIOD])
        .derive(REUSE_PERIOD, reuse_period)
        .members(ATTRIBUTES)
        .with(|queue| json::document(queue, "policy"))
}

/// Without a page size, AWS stops at 1,000 and names no next page.
pub fn list() -> Call {
    call("ListQueues").at("QueueUrls").with("MaxResults", 1000)
}

pub fn redrive_rules(rules: Rules, path: &str) -> Rules {
    rules.normalise(path, json::normalise).same_when(path, same_redrive)
}

/// A standard queue refuses these even when they are false.
fn leave_out_fifo_settings(cx: &Context, input: &mut Json) {
    if !cx.get("fifo_queue").is_true() {
        input["Attributes"]["FifoQueue"] = Json::Null;
        input["Attributes"]["ContentBasedDeduplication"] = Json::Null;
    }
}

/// A period that was written before the queue had a key has never been sent.
fn add_reuse_period(cx: &Context, input: &mut Json) {
    if cx.changed("kms_master_key_id") && cx.get("kms_master_key_id").is_set() {
        input["Attributes"]["KmsDataKeyReusePeriodSeconds"] = reuse_period(cx).int().to_string().into();
    }
}

fn reuse_period(cx: &Context) -> Value {
    Some(cx.get(REUSE_PERIOD).int()).filter(|period| *period != 0).unwrap_or(DEFAULT_REUSE_PERIOD).into()
}

fn rules() -> Rules {
    REDRIVE
        .into_iter()
        .fold(policy::rules(Rules::default(), "policy"), redrive_rules)
        // A key that is not known yet is a key.
        .ignore_if(REUSE_PERIOD, |change| change.get("kms_master_key_id").is_zero())
        .rule(plan_no_reuse_period)
        .rule(|draft| QUEUE.check(draft))
}

/// Only to match the peer.
fn plan_no_reuse_period(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.is_create() && draft.get("sqs_managed_sse_enabled").is_true() {
        draft.set(REUSE_PERIOD, Value::from(0));
    }
    Ok(())
}

/// AWS drops null members, and returns a count as a number however it was written.
fn same_redrive(left: &Value, right: &Value) -> bool {
    let meaning = |document: &Value| {
        let mut members: serde_json::Map<String, Json> = serde_json::from_str(document.text()).ok()?;
        members.retain(|_, value| !value.is_null());
        if let Some(count) =
            members.get("maxReceiveCount").and_then(|count| count.as_str()?.parse::<u64>().ok())
        {
            members.insert("maxReceiveCount".to_owned(), count.into());
        }
        Some(members)
    };
    left == right || (meaning(left).is_some() && meaning(left) == meaning(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redrive_policy_is_compared_as_aws_holds_it() {
        let same =
            |left: Json, right: Json| same_redrive(&left.to_string().into(), &right.to_string().into());
        assert!(same(
            json!({"maxReceiveCount": "5", "sourceQueueArns": null}),
            json!({"maxReceiveCount": 5})
        ));
        assert!(!same(json!({"maxReceiveCount": "5"}), json!({"maxReceiveCount": 6})));
    }
}
