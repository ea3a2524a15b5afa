//! The configuration that `-generate-config-out` writes.

use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::terraform::{GROUP, Object, group};

fn generated(type_name: &str, state: Json) -> Value {
    let ty = Object::new(type_name).ty;
    let config = ty.configuration_for(&ty.schema.ty.conform(state.into()));
    let errors: Vec<_> =
        ty.planner().validate(&config).into_iter().filter(|found| found.is_error()).collect();
    assert_eq!(errors, []);
    config
}

#[test]
fn what_aws_decides_and_what_validation_refuses_are_left_out() {
    let blank = json!([{"on_deregistration": null, "on_unhealthy": null}]);
    let extra = json!({"id": "a", "arn": "a", "name_prefix": "w", "target_control_port": 0, "target_failover": blank});
    let config = generated(GROUP, group(extra));
    assert_eq!((config.get("name").text(), config.get("port").int()), ("web", 80));
    for name in ["id", "arn", "name_prefix", "target_control_port"] {
        assert!(config.get(name).is_null(), "{name}");
    }
    assert_eq!(config.get("target_failover"), &Value::List(Vec::new()));
}

#[test]
fn a_value_that_would_change_if_it_were_left_out_stays() {
    let ty = Object::new("aws_vpc").ty;
    let refused = json!({"cidr_block": "10.0.0.0/16", "ipv6_netmask_length": 56});
    let config = ty.configuration_for(&ty.schema.ty.conform(refused.into()));
    assert_eq!(config.get("ipv6_netmask_length").int(), 56);

    // Deprecated and computed, but without it the rule would expire the whole bucket.
    let rule = json!({"id": "old", "status": "Enabled", "prefix": "old/", "expiration": [{"days": 1}]});
    let config = generated("aws_s3_bucket_lifecycle_configuration", json!({"bucket": "b", "rule": [rule]}));
    assert_eq!(config.at("rule.prefix").text(), "old/");
}
