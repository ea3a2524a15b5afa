//! An alarm's name may be shared within one apply, and is never taken from an earlier one.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::Provider;

const ALARM: &str = "aws_cloudwatch_composite_alarm";

fn alarm(rule: &str) -> Json {
    json!({"alarm_name": "web", "alarm_rule": rule})
}

fn cloudwatch() -> Arc<Aws> {
    let mut held = Json::Null;
    Aws::answering(move |operation, input| {
        if operation == "PutCompositeAlarm" {
            held = input.clone();
        }
        Ok(json!({"CompositeAlarms": held}))
    })
}

#[tokio::test(start_paused = true)]
async fn two_resources_of_one_apply_share_it_with_a_warning() {
    let provider = Provider::new(&cloudwatch());
    let (on, off) = (alarm("TRUE"), alarm("FALSE"));
    let (first, second) = tokio::join!(provider.create(ALARM, &on), provider.create(ALARM, &off));
    assert_eq!(first.diagnostics, []);
    assert_eq!((second.errors().as_str(), second.text("alarm_rule")), ("", "FALSE"));
    assert!(second.warnings().contains("Two resources describe"), "{}", second.warnings());
}

#[tokio::test(start_paused = true)]
async fn one_from_an_earlier_apply_is_refused() {
    let aws = cloudwatch();
    Provider::new(&aws).create(ALARM, &alarm("TRUE")).await;
    let later = Provider::new(&aws).create(ALARM, &alarm("FALSE")).await;
    assert!(later.errors().contains("import"), "{}", later.errors());
    assert_eq!(aws.calls("PutCompositeAlarm").len(), 1);
}
