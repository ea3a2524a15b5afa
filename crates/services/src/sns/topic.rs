//! `aws_sns_topic`.

use engine::{Context, Definition, JsonExt, Unique, call};
use planner::{Rules, is_set};
use serde_json::Value as Json;

use crate::common::fifo::{self, Channel};
use crate::common::{json, policy};

/// AWS holds these as text under keys, and changes one a call.
const ATTRIBUTES: &[(&str, &str)] = &[
    ("application_failure_feedback_role_arn", "ApplicationFailureFeedbackRoleArn"),
    ("application_success_feedback_role_arn", "ApplicationSuccessFeedbackRoleArn"),
    ("application_success_feedback_sample_rate", "ApplicationSuccessFeedbackSampleRate"),
    ("archive_policy", "ArchivePolicy"),
    ("content_based_deduplication", "ContentBasedDeduplication"),
    ("delivery_policy", "DeliveryPolicy"),
    ("display_name", "DisplayName"),
    ("fifo_throughput_scope", "FifoThroughputScope"),
    ("firehose_failure_feedback_role_arn", "FirehoseFailureFeedbackRoleArn"),
    ("firehose_success_feedback_role_arn", "FirehoseSuccessFeedbackRoleArn"),
    ("firehose_success_feedback_sample_rate", "FirehoseSuccessFeedbackSampleRate"),
    ("http_failure_feedback_role_arn", "HTTPFailureFeedbackRoleArn"),
    ("http_success_feedback_role_arn", "HTTPSuccessFeedbackRoleArn"),
    ("http_success_feedback_sample_rate", "HTTPSuccessFeedbackSampleRate"),
    ("kms_master_key_id", "KmsMasterKeyId"),
    ("lambda_failure_feedback_role_arn", "LambdaFailureFeedbackRoleArn"),
    ("lambda_success_feedback_role_arn", "LambdaSuccessFeedbackRoleArn"),
    ("lambda_success_feedback_sample_rate", "LambdaSuccessFeedbackSampleRate"),
    ("policy", "Policy"),
    ("signature_version", "SignatureVersion"),
    ("sqs_failure_feedback_role_arn", "SQSFailureFeedbackRoleArn"),
    ("sqs_success_feedback_role_arn", "SQSSuccessFeedbackRoleArn"),
    ("sqs_success_feedback_sample_rate", "SQSSuccessFeedbackSampleRate"),
    ("tracing_config", "TracingConfig"),
];
const TOPIC: Channel = Channel {
    noun: "topic",
    flag: "fifo_topic",
    longest_name: 256,
    fifo_only: &["archive_policy", "content_based_deduplication", "fifo_throughput_scope"],
};

pub fn define() -> Definition {
    let lookup = call("GetTopicAttributes").adjust(&["name"], by_name);
    let topic = super::definition()
        .planned_by(rules())
        .identified_by("TopicArn")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .name_ends_with(|cx| fifo::ending(cx.get("fifo_topic").is_true()).to_owned())
        .unique(Unique::shared(&["name"], "InvalidParameter: Topic already exists", lookup))
        // Its subscriptions go with it, and so does its archive of messages.
        .holds_data()
        .create(call("CreateTopic").sends(&["name", "fifo_topic", "fifo_throughput_scope"]))
        .read(call("GetTopicAttributes").member("id", "Attributes.TopicArn"))
        .listed_by(call("ListTopics").at("Topics"))
        .delete(call("DeleteTopic"))
        .member("arn", "Attributes.TopicArn")
        .member("beginning_archive_time", "Attributes.BeginningArchiveTime")
        .member("fifo_topic", "Attributes.FifoTopic")
        .only_when(is_set("fifo_topic"), &["fifo_throughput_scope"])
        .member("owner", "Attributes.Owner")
        .derive("name", |cx| cx.id().rsplit(':').next().into())
        .convert("archive_policy", super::empty_document_clears, super::without_empty_document)
        .with(|topic| json::document(topic, "policy"));
    ATTRIBUTES.iter().fold(topic, |topic, &(attribute, key)| {
        let set = super::set_attribute("SetTopicAttributes", attribute, key);
        topic.member(attribute, format!("Attributes.{key}").leak()).update(set)
    })
}

/// By the listing, as with the peer, since a role may be unable to read the topic itself.
pub fn lookup() -> Definition {
    let has_name = |cx: &Context, mut topics: Vec<Json>| {
        topics.retain(|topic| topic.text("TopicArn").rsplit(':').next() == Some(cx.text("name")));
        Ok(topics)
    };
    super::definition()
        .identified_by("TopicArn")
        .search(call("ListTopics").at("Topics").implies(&["name"]))
        .narrow(has_name)
}

fn by_name(cx: &Context, input: &mut Json) {
    input["TopicArn"] = cx.arn("sns", cx.account(), cx.text("name")).into();
}

fn rules() -> Rules {
    let documents = ["archive_policy", "delivery_policy"].into_iter();
    documents
        .fold(policy::rules(Rules::default(), "policy"), json::rules)
        .ignore_if("archive_policy", |change| change.old.is_zero() && change.new.text() == "{}")
        .rule(|draft| TOPIC.check(draft))
}
