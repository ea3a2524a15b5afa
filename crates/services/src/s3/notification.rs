//! `aws_s3_bucket_notification`.

use engine::{Context, Definition, JsonExt, call, minutes, unique_id};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::setting;

const PUT: &str = "PutBucketNotificationConfiguration";
const HOLDER: &str = "NotificationConfiguration";
const ARGUMENTS: &[&str] = &["eventbridge", "lambda_function", "queue", "topic"];

/// A kind of target: its block, its list, the member that names one, and the start of a generated id.
const TARGETS: [(&str, &str, &str, &str); 3] = [
    ("lambda_function", "LambdaFunctionConfigurations", "LambdaFunctionArn", "tf-s3-lambda-"),
    ("queue", "QueueConfigurations", "QueueArn", "tf-s3-queue-"),
    ("topic", "TopicConfigurations", "TopicArn", "tf-s3-topic-"),
];

pub fn define() -> Definition {
    // S3 sends each target a test, which the target's new policy may not allow yet.
    let put = || setting::write(PUT).retry_on("InvalidArgument: Unable to validate", minutes(2));
    setting::of_bucket(&[])
        .put(|| put().adjust(ARGUMENTS, add_targets))
        .read(call("GetBucketNotificationConfiguration"))
        .delete(call(PUT).with(HOLDER, json!({})))
        .derive_several(ARGUMENTS, targets)
}

fn add_targets(cx: &Context, input: &mut Json) {
    input[HOLDER] = json!({"EventBridgeConfiguration": cx.get("eventbridge").is_true().then(|| json!({}))});
    for (block, list, arn, id_prefix) in TARGETS {
        let target = |target: &Value| {
            let id = Some(target.get("id").text().to_owned()).filter(|id| !id.is_empty());
            json!({
                "Id": id.unwrap_or_else(|| unique_id(id_prefix)),
                arn: target.get(&format!("{block}_arn")).to_json(),
                "Events": target.get("events").to_json(),
                "Filter": filter(target),
            })
        };
        input[HOLDER][list] = cx.get(block).items().iter().map(target).collect();
    }
}

fn filter(target: &Value) -> Json {
    let rule = |name: &str| {
        let value = target.get(&format!("filter_{name}"));
        value.is_set().then(|| json!({"Name": name, "Value": value.text()}))
    };
    let rules: Vec<Json> = ["prefix", "suffix"].into_iter().filter_map(rule).collect();
    if rules.is_empty() { Json::Null } else { json!({"Key": {"FilterRules": rules}}) }
}

fn targets(cx: &Context) -> Value {
    let mut read =
        Value::object([("eventbridge", cx.found.get("EventBridgeConfiguration").is_some().into())]);
    for (block, list, arn, _) in TARGETS {
        let target = |held: &Json| {
            let mut target =
                json!({"id": held["Id"], "events": held["Events"], format!("{block}_arn"): held[arn]});
            // S3 returns these names with a capital.
            for rule in held.all("Filter.Key.FilterRules") {
                target[format!("filter_{}", rule.text("Name").to_lowercase())] = rule["Value"].clone();
            }
            Value::from(target)
        };
        read.insert(block, cx.found.all(list).into_iter().map(target).collect::<Value>());
    }
    read
}
