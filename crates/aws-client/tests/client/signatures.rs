//! Requests in each wire format, taken off a real socket and checked by botocore's signer.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use aws_client::credentials::keys;
use aws_client::transport::{Http, HttpSettings};
use aws_client::{Api, Call, Client, CustomEndpoints, Endpoints, Settings};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::json;

use crate::network::serve_once;
use crate::server::call;

const AWKWARD: &str = "a b+c%2F?d#e&f=g/é日本🙂~*!'();:@$,[]\\\"<>";
const KEYS: [&str; 10] =
    [AWKWARD, ".", "..", "a/../b", "./a/.", "/a", "a//b/", " a ", "%2e%2e/a", "\u{1}\r\n"];

fn in_each_format() -> Vec<Call> {
    let arn = "arn:aws:lambda:eu-west-1:111111111111:function:work";
    let metadata = json!({ "spaces": " a   b ", "accent": "é" });
    vec![
        call("iam", "GetRole", json!({ "RoleName": AWKWARD })),
        call("ec2", "DescribeVpcs", json!({ "Filters": [{ "Name": "tag:a", "Values": [AWKWARD, ""] }] })),
        call("dynamodb", "DescribeTable", json!({ "TableName": AWKWARD })),
        call("ssm", "GetParameter", json!({ "Name": AWKWARD })),
        call(
            "lambda",
            "UntagResource",
            json!({ "Resource": arn, "TagKeys": ["b", AWKWARD, "a", "a b", "a-b", ""] }),
        ),
        call("lambda", "TagResource", json!({ "Resource": arn, "Tags": { "a": AWKWARD } })),
        call(
            "route53",
            "ListResourceRecordSets",
            json!({ "HostedZoneId": "Z1", "StartRecordName": "*.a b." }),
        ),
        call("route53", "UpdateHostedZoneComment", json!({ "Id": "/hostedzone/Z1", "Comment": AWKWARD })),
        call("partnercentral-revenue-measurement", "ListTagsForResource", json!({ "resourceArn": arn })),
        call("s3", "ListObjectVersions", json!({ "Bucket": "pail", "Prefix": AWKWARD, "KeyMarker": "" })),
        call(
            "s3",
            "PutObject",
            json!({ "Bucket": "pail", "Key": "a", "Body": "aGk=", "Metadata": metadata }),
        ),
        call(
            "s3",
            "DeleteObjects",
            json!({ "Bucket": "pail", "Delete": { "Objects": [{ "Key": AWKWARD }] } }),
        ),
    ]
}

async fn as_sent(call: &Call) -> Vec<u8> {
    let (url, request) = serve_once("HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n").await;
    let endpoints = Endpoints(vec![CustomEndpoints::All(url)]);
    let transport = Arc::new(Http::new(&HttpSettings::default()).unwrap());
    // The yardstick derives a secret from its key.
    let client = Client::new(Settings { endpoints, ..Settings::default() }, transport)
        .signing_with(Box::new(keys("KEY", "secret/of+KEY", Some("a/token+="))));
    let error = client.call(call).await.unwrap_err();
    assert_eq!(error.status, Some(403), "{error}");
    request.await.unwrap()
}

fn verdicts(requests: &[Vec<u8>]) -> Vec<String> {
    let mut check = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../yardstick/run"));
    let check = check.arg("signatures").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for request in requests {
        writeln!(check.stdin.as_ref().unwrap(), "{}", BASE64_STANDARD.encode(request)).unwrap();
    }
    String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap().lines().map(str::to_owned).collect()
}

#[tokio::test]
#[ignore = "needs the yardstick's Python packages"]
async fn botocore_agrees_with_each_signature() {
    let mut requests = Vec::new();
    for call in in_each_format() {
        requests.push(as_sent(&call).await);
    }
    assert!(requests.iter().any(|request| String::from_utf8_lossy(request).contains("rpc-v2-cbor")));
    for key in KEYS {
        let input = json!({ "Bucket": "pail", "Key": key, "VersionId": "a+b/c=" });
        let request = String::from_utf8(as_sent(&call("s3", "DeleteObject", input)).await).unwrap();
        let path = request.split([' ', '?']).nth(1).unwrap();
        assert_eq!(percent_decode_str(path).decode_utf8().unwrap(), format!("/pail/{key}"));
        requests.push(request.into());
    }
    let mut expected = vec!["ok"; requests.len()];

    let altered = String::from_utf8_lossy(&requests[0]).replace("GetRole", "PutRole");
    requests.push(altered.into());
    expected.push("iam POST / has the wrong signature");
    assert_eq!(verdicts(&requests), expected);
}
