//! What the peer is no oracle for: a later release's state is refused, and what only an earlier one had is dropped.

use serde_json::{Value as Json, json};
use tfplugin::{RawState, Value};

use crate::case::{Case, schema};

const RULE: &str = "aws_vpc_security_group_ingress_rule";

fn read(name: &str, stored: Json) -> Result<Value, String> {
    let case = Case { type_name: name.to_owned(), version: schema(name).version, stored, ..Case::default() };
    case.ours().map_err(|error| error.detail)
}

#[test]
fn a_later_releases_value_is_named_and_not_quoted() {
    let stored = json!({"region": null, "warp": "hunter2", "health_check": [{"path": "/", "jitter": 5}]});
    let refusal = read("aws_lb_target_group", stored).unwrap_err();
    assert!(refusal.contains("health_check.jitter, warp") && !refusal.contains("hunter2"), "{refusal}");
    // A global type has no region to date it by, and a type need not be implemented.
    assert!(read("aws_iam_role", json!({"warp": true})).is_err());
    assert!(read("aws_iam_saml_provider", json!({"warp": true})).is_err());
}

#[test]
fn an_attribute_that_holds_nothing_is_dropped() {
    let stored = json!({"id": "vpc-1", "region": "eu-west-1", "a": null, "b": false, "c": [{"d": ""}]});
    assert_eq!(read("aws_vpc", stored).unwrap().get("id").text(), "vpc-1");
    assert!(read(RULE, json!({"region": "eu-west-1", "a": null, "b": []})).is_ok());
    // Outside the legacy dialect, false was written on purpose.
    assert!(read(RULE, json!({"region": "eu-west-1", "a": false})).is_err());
}

#[test]
fn an_earlier_releases_attribute_is_dropped() {
    assert!(read("aws_vpc", json!({"any_before_6": true})).is_ok());
    assert!(read("aws_vpc", json!({"region": "eu-west-1", "enable_classiclink": true})).is_ok());
}

#[test]
fn a_version_that_we_cannot_reach_is_refused() {
    let refusal = |name: &str, version, is_identity| {
        let case =
            Case { type_name: name.to_owned(), version, is_identity, stored: json!({}), ..Case::default() };
        case.ours().unwrap_err().detail
    };
    assert!(refusal("aws_vpc", 2, false).contains("A later release"));
    assert!(refusal("aws_vpc", 1, true).contains("A later release"));
    assert!(refusal("aws_vpc", -1, false).contains("cannot upgrade schema version -1"));
}

#[test]
fn a_misfit_is_named_and_a_write_only_value_is_forgotten() {
    assert!(
        read("aws_vpc", json!({"enable_dns_support": "maybe"})).unwrap_err().contains("enable_dns_support")
    );
    assert!(read("aws_ssm_parameter", json!({"value_wo": "hunter2"})).unwrap().get("value_wo").is_null());
}

#[test]
fn an_identity_that_was_never_stored_is_null() {
    let upgraded = engine::upgrade_identity(schema("aws_sqs_queue"), 0, &RawState::Json(Vec::new()));
    assert_eq!(upgraded, Ok(Value::Null));
}
