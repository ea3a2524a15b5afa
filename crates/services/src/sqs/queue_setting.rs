//! `aws_sqs_queue_policy`, `aws_sqs_queue_redrive_policy` and `aws_sqs_queue_redrive_allow_policy`.

use engine::{Definition, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use super::queue;
use crate::common::{json, policy};

pub fn policy() -> Definition {
    setting("policy", "Attributes.Policy")
        .planned_by(policy::rules(Rules::default(), "policy"))
        .listed_by_parents(queue::list(), |_, url| Value::object([("queue_url", url.into())]))
        .upgrade(0, |state| state.insert("id", state.get("queue_url").clone()))
}

pub fn redrive_policy() -> Definition {
    let attribute = "redrive_policy";
    setting(attribute, "Attributes.RedrivePolicy")
        .planned_by(queue::redrive_rules(Rules::default(), attribute))
}

pub fn redrive_allow_policy() -> Definition {
    let attribute = "redrive_allow_policy";
    setting(attribute, "Attributes.RedriveAllowPolicy")
        .planned_by(queue::redrive_rules(Rules::default(), attribute))
}

/// One of a queue's attributes as a resource of its own, which a delete sets to nothing.
fn setting(attribute: &'static str, member: &'static str) -> Definition {
    let key = member.trim_start_matches("Attributes.");
    Definition::new(super::service())
        .named_by("queue_url", "QueueUrl")
        .unlocated()
        .unique(Unique::Upsert(&["queue_url"]))
        .gone_on(queue::NOT_FOUND)
        .put(|| call("SetQueueAttributes"))
        .read(call("GetQueueAttributes").with("AttributeNames", json!([key])))
        .gone_without(member)
        .delete(call("SetQueueAttributes").with("Attributes", json!({key: ""})).then_wait())
        .member(attribute, member)
        .with(|setting| json::document(setting, attribute))
}
