//! No argument in the provider's schema, and no variable that the peer documents, is accepted and ignored.

use aws_client::transport::HttpSettings;
use aws_client::wire::Request;
use aws_client::{Api, Call, model};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::marks::{ARGUMENTS, VARIABLES, context};
use super::{Variables, connect};
use crate::connection::endpoints::{self, RETIRED, service_named};
use crate::connection::{Options, network, settings};
use crate::tag_settings;

/// Everything that the provider sends, says and decides, as it is configured and makes a few calls.
async fn behaviour(block: &Json, variables: Variables<'_>) -> String {
    let variables = [&[("AWS_DEFAULT_REGION", "us-east-1")], variables].concat();
    let attempt = connect(block, &variables).await;
    let connection = match attempt.connection {
        Ok(connection) => connection,
        Err(error) => return format!("{error:?}"),
    };
    let mut notes = vec![format!("account: {:?}", connection.account)];
    let calls =
        ["ec2 DescribeVpcs", "iam ListRoles", "dynamodb ListTables", "s3 HeadBucket", "sns ListTopics"];
    for (service, operation) in calls.map(|call| call.split_once(' ').unwrap()) {
        let input = if service == "s3" { json!({ "Bucket": "pail" }) } else { json!({}) };
        let call = Call { service, region: connection.region.clone(), operation, input };
        notes.extend(connection.client.call(&call).await.err().map(|error| error.message));
    }
    let sent = attempt.aws.each(|request: &Request| format!("{request:?}"));
    notes
        .push(format!("attempts: {}.", sent.iter().filter(|request| request.contains("ListTopics")).count()));

    // What these settings do is shown by the tests of the transport, the limiter and the planner.
    let block = Value::from(block.clone());
    let options = Options::gather(&block, attempt.environment).unwrap();
    let owned: Vec<_> = variables.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let retry_mode = settings::client(&options, "").unwrap().retry_mode;
    let http = network::http(&options).unwrap();
    let HttpSettings { http_proxy, https_proxy, no_proxy, ca_bundle, insecure } = http;
    notes.push(format!("http_proxy: {http_proxy:?} https_proxy: {https_proxy:?} no_proxy: {no_proxy:?}"));
    notes.push(format!("ca_bundle: {ca_bundle:?} insecure: {insecure} {retry_mode:?}"));
    notes.push(format!("{:?}", tag_settings::read(&block, &owned)));
    [notes, sent].concat().join("\n")
}

fn with_argument(mut block: Json, path: &str, value: Json) -> Json {
    match path.split_once('.') {
        Some((outer, inner)) if block[outer].is_null() => block[outer] = json!([{ inner: value }]),
        Some((outer, inner)) => block[outer][0][inner] = value,
        None => block[path] = value,
    }
    block
}

#[tokio::test(start_paused = true)]
async fn each_argument_has_an_effect() {
    let fields = catalog::provider().all_fields().into_iter().filter(|(_, field)| !field.is_block);
    // Our own `recreate_in_place` has its scenarios in `yardstick/run faults`.
    for (path, _) in fields.filter(|(path, _)| !path.starts_with("endpoints.") && path != "recreate_in_place")
    {
        let row = ARGUMENTS.iter().find(|(name, ..)| *name == path);
        let (_, value, mark) = row.unwrap_or_else(|| panic!("nothing shows that {path} has an effect"));
        let (block, variables) = context(&path);
        for (value, is_set) in [(serde_json::from_str(value).unwrap(), true), (Json::Null, false)] {
            let seen = behaviour(&with_argument(block.clone(), &path, value), variables).await;
            assert_eq!(seen.contains(mark), is_set, "{path}: {mark} in {seen}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn each_variable_has_an_effect() {
    for &(name, value, mark) in VARIABLES {
        let (block, variables) = context(name);
        for value in [value, ""] {
            let seen = behaviour(&block, &[variables, &[(name, value)]].concat()).await;
            assert_eq!(seen.contains(mark), !value.is_empty(), "{name}: {mark} in {seen}");
        }
    }
}

#[test]
fn each_endpoint_is_that_of_a_service() {
    let fields = &catalog::provider().field("endpoints").unwrap().fields;
    for name in fields.iter().map(|field| field.name.as_str()).filter(|name| !RETIRED.contains(name)) {
        let block = Value::from(json!({ "endpoints": [{ name: "http://mark" }] }));
        let options = Options::gather(&block, [("HOME", "/dev/null")].into_iter().collect()).unwrap();
        let endpoints = endpoints::resolve(&options).unwrap();
        let service = service_named(name).and_then(|(_, service)| model::service(service)).unwrap();
        assert_eq!(endpoints.url_for(service), Some("http://mark"), "{name}");
    }
}
