//! `aws_sns_topic_policy`.

use engine::{Context, Definition, Unique, call};
use planner::Rules;
use serde_json::{Value as Json, json};

use crate::common::{json, policy};

/// What AWS lets the owner's account do with a new topic.
const DEFAULT_ACTIONS: [&str; 8] = [
    "SNS:GetTopicAttributes",
    "SNS:SetTopicAttributes",
    "SNS:AddPermission",
    "SNS:RemovePermission",
    "SNS:DeleteTopic",
    "SNS:Subscribe",
    "SNS:ListSubscriptionsByTopic",
    "SNS:Publish",
];

pub fn define() -> Definition {
    let set = || call("SetTopicAttributes").with("AttributeName", "Policy");
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .named_by("arn", "TopicArn")
        .located_by_shared("arn")
        .unique(Unique::Upsert(&["arn"]))
        .put(|| set().member("policy", "AttributeValue"))
        .read(call("GetTopicAttributes").member("id", "Attributes.TopicArn"))
        .gone_without("Attributes.Policy")
        .listed_by(call("ListTopics").at("Topics"))
        .delete(set().adjust(&[], put_default_back))
        .members(&[("owner", "Attributes.Owner"), ("policy", "Attributes.Policy")])
        .with(|topic| json::document(topic, "policy"))
}

/// A topic cannot be without a policy.
fn put_default_back(cx: &Context, input: &mut Json) {
    let statement = json!({
        "Sid": "__default_statement_ID",
        "Effect": "Allow",
        "Principal": {"AWS": "*"},
        "Action": DEFAULT_ACTIONS,
        "Resource": cx.id(),
        "Condition": {"StringEquals": {"AWS:SourceOwner": cx.text("owner")}},
    });
    let policy = json!({"Version": "2008-10-17", "Id": "__default_policy_ID", "Statement": [statement]});
    input["AttributeValue"] = policy.to_string().into();
}
