//! A classic load balancer's attributes, which have calls of their own.

use engine::{Context, Definition, JsonExt, Result, call, pairs_to_map};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const MODIFY: &str = "ModifyLoadBalancerAttributes";
const HOLDER: &str = "LoadBalancerAttributes";
const DESYNC: &str = "elb.http.desyncmitigationmode";
const ALL: &[&str] = &[
    "access_logs",
    "connection_draining",
    "connection_draining_timeout",
    "cross_zone_load_balancing",
    "desync_mitigation_mode",
    "idle_timeout",
];

pub fn declare(balancer: Definition) -> Definition {
    balancer
        .update(call(MODIFY).under(HOLDER).sends_whole(ALL).via(&["desync_mitigation_mode"], modify))
        .side_read_with(ALL, read)
        .member("access_logs", "AccessLog")
        .members_in(
            "access_logs",
            &[("bucket", "S3BucketName"), ("bucket_prefix", "S3BucketPrefix"), ("interval", "EmitInterval")],
        )
        .member("connection_draining", "ConnectionDraining.Enabled")
        .member("connection_draining_timeout", "ConnectionDraining.Timeout")
        .member("cross_zone_load_balancing", "CrossZoneLoadBalancing.Enabled")
        .member("idle_timeout", "ConnectionSettings.IdleTimeout")
}

async fn modify(cx: Context, mut input: Json) -> Result<Json> {
    // AWS takes a timeout only while draining is on.
    if cx.changed("connection_draining_timeout") && !cx.get("connection_draining").is_true() {
        let draining = json!({"Enabled": true, "Timeout": cx.get("connection_draining_timeout").int()});
        cx.call(MODIFY, json!({"LoadBalancerName": cx.id(), HOLDER: {"ConnectionDraining": draining}}))
            .await?;
    }
    let attributes = &mut input[HOLDER];
    attributes["AdditionalAttributes"] = json!([{"Key": DESYNC, "Value": cx.text("desync_mitigation_mode")}]);
    if attributes["AccessLog"].is_null() {
        attributes["AccessLog"] = json!({"Enabled": false});
    }
    cx.call(MODIFY, input).await
}

async fn read(cx: Context) -> Result<Value> {
    let reply = cx.call("DescribeLoadBalancerAttributes", json!({"LoadBalancerName": cx.id()})).await?;
    let held = &reply[HOLDER];
    let mut attributes = Value::from(json!({
        "connection_draining": held.at("ConnectionDraining.Enabled"),
        "connection_draining_timeout": held.at("ConnectionDraining.Timeout"),
        "cross_zone_load_balancing": held.at("CrossZoneLoadBalancing.Enabled"),
        "idle_timeout": held.at("ConnectionSettings.IdleTimeout"),
    }));
    attributes.insert("access_logs", access_logs(&held["AccessLog"], cx.prior.get("access_logs")));
    if let Some(mode) = pairs_to_map(held.all("AdditionalAttributes")).entries().get(DESYNC) {
        attributes.insert("desync_mitigation_mode", mode);
    }
    Ok(attributes)
}

/// Logs that are off show as a block only if there was one, and AWS may then forget their settings.
fn access_logs(held: &Json, earlier: &Value) -> Value {
    let mut block = Value::from(json!({
        "bucket": held["S3BucketName"],
        "bucket_prefix": held["S3BucketPrefix"],
        "interval": held["EmitInterval"],
    }));
    if held["Enabled"] != true && earlier.is_zero() {
        return Value::List(Vec::new());
    }
    if held["S3BucketName"].is_null() && !earlier.at("enabled").is_true() {
        block = earlier.first().clone();
    }
    block.insert("enabled", held["Enabled"] == true);
    Value::List(vec![block])
}
