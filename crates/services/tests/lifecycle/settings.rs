//! Types that are settings of another object, or that are read from a listing with others in it.

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

const QUEUE_POLICY: &str = "aws_sqs_queue_policy";

fn policy(effect: &str) -> String {
    json!({"Statement": [{"Effect": effect}]}).to_string()
}

#[tokio::test(start_paused = true)]
async fn a_new_setting_is_read_until_it_has_replaced_the_old_one() {
    let mut reads = 0;
    let aws = Aws::answering(move |operation, _| {
        reads += usize::from(operation == "GetQueueAttributes");
        Ok(json!({"Attributes": {"Policy": policy(if reads < 4 { "Allow" } else { "Deny" })}}))
    });
    let config = json!({"queue_url": "jobs", "policy": policy("Deny")});
    let made = Provider::new(&aws).create(QUEUE_POLICY, &config).await;
    assert_eq!((made.text("policy"), made.warnings()), (&*policy("Deny"), String::new()));
    assert_eq!(aws.calls("GetQueueAttributes").len(), 4);
}

#[tokio::test(start_paused = true)]
async fn a_setting_is_gone_when_it_reads_as_empty_and_not_when_it_is_denied() {
    let cases = [
        (Ok(json!({})), true),
        (Ok(json!({"Attributes": {"Policy": ""}})), true),
        (Err(("AccessDenied", "")), false),
    ];
    for (answer, is_gone) in cases {
        let mut setting = Object::holding(QUEUE_POLICY, json!({"id": "jobs", "queue_url": "jobs"}));
        Provider::new(&Aws::answering(move |_, _| answer.clone())).refresh(&mut setting).await;
        assert_eq!((setting.state.is_null(), setting.errors().is_empty()), (is_gone, is_gone));
    }
}

#[tokio::test(start_paused = true)]
async fn a_group_whose_name_only_starts_alike_is_another_group() {
    for (names, retention) in [(&["web", "web-2"][..], Some(3)), (&["web-2"], None)] {
        let described =
            |name: &&str| json!({"logGroupName": name, "arn": "arn", "retentionInDays": name.len()});
        let groups: Json = names.iter().map(described).collect();
        let mut group = Object::holding("aws_cloudwatch_log_group", json!({"id": "web", "name": "web"}));
        Provider::new(&Aws::answering(move |_, _| Ok(json!({"logGroups": groups}))))
            .refresh(&mut group)
            .await;
        assert_eq!(
            (group.state.get("retention_in_days").to_json(), group.errors()),
            (json!(retention), String::new())
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_subscription_that_its_topic_no_longer_lists_is_gone() {
    let listed = |arn| Ok(json!({"Subscriptions": [{"SubscriptionArn": arn}]}));
    let cases = [
        (listed("ours"), false),
        (Err(("AuthorizationError", "")), false),
        (listed("another"), true),
        (Err(("NotFound", "")), true),
    ];
    for (listing, is_gone) in cases {
        let aws = Aws::answering(move |operation, _| match operation {
            "ListSubscriptionsByTopic" => listing.clone(),
            _ => Ok(
                json!({"Attributes": {"SubscriptionArn": "ours", "TopicArn": "orders", "Protocol": "sqs"}}),
            ),
        });
        let mut subscription =
            Object::holding("aws_sns_topic_subscription", json!({"id": "ours", "protocol": "sqs"}));
        Provider::new(&aws).refresh(&mut subscription).await;
        assert_eq!((subscription.state.is_null(), subscription.errors()), (is_gone, String::new()));
    }
}
