//! The sets that a classic load balancer gains and loses one call at a time.

use engine::{Call, Context, Definition, Result, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::elb;

pub fn declare(balancer: Definition) -> Definition {
    balancer
        .update_with(&["listener"], change_listeners)
        .update_with(&["availability_zones"], change_zones)
        .update_with(&["subnets"], change_subnets)
        .update_with(&["instances"], change_instances)
}

async fn send(cx: &Context, call: Call, member: &str, items: Vec<Json>) -> Result<()> {
    if !items.is_empty() {
        cx.send(&call, json!({"LoadBalancerName": cx.id(), member: items})).await?;
    }
    Ok(())
}

fn plain(items: Vec<&Value>) -> Vec<Json> {
    items.into_iter().map(Value::to_json).collect()
}

/// The listener as AWS takes it. Letter case in a protocol means nothing.
pub fn listener_key(listener: &Value) -> Value {
    let certificate = Some(listener.get("ssl_certificate_id").text()).filter(|arn| !arn.is_empty());
    Value::from(json!({
        "InstancePort": listener.get("instance_port").to_json(),
        "InstanceProtocol": listener.get("instance_protocol").text().to_lowercase(),
        "LoadBalancerPort": listener.get("lb_port").to_json(),
        "Protocol": listener.get("lb_protocol").text().to_lowercase(),
        "SSLCertificateId": certificate,
    }))
}

/// A port has one listener, so an edited one is deleted and made again.
async fn change_listeners(cx: Context) -> Result<()> {
    let [old, new] = [&cx.prior, &cx.object].map(|balancer| {
        balancer.get("listener").items().iter().map(|it| listener_key(it).to_json()).collect::<Vec<_>>()
    });
    let ports = old.iter().filter(|it| !new.contains(it)).map(|it| it["LoadBalancerPort"].clone());
    send(&cx, call("DeleteLoadBalancerListeners"), "LoadBalancerPorts", ports.collect()).await?;
    let create = call("CreateLoadBalancerListeners").retry_on("DuplicateListener", minutes(2));
    send(&cx, create, "Listeners", new.into_iter().filter(|it| !old.contains(it)).collect()).await
}

async fn change_zones(cx: Context) -> Result<()> {
    let (added, removed) = (cx.added("availability_zones"), cx.removed("availability_zones"));
    send(&cx, call("EnableAvailabilityZonesForLoadBalancer"), "AvailabilityZones", plain(added)).await?;
    send(&cx, call("DisableAvailabilityZonesForLoadBalancer"), "AvailabilityZones", plain(removed)).await
}

/// A zone has one subnet, so the old ones go first.
async fn change_subnets(cx: Context) -> Result<()> {
    send(&cx, call("DetachLoadBalancerFromSubnets"), "Subnets", plain(cx.removed("subnets"))).await?;
    let attach = call("AttachLoadBalancerToSubnets")
        .retry_on("InvalidConfigurationRequest: multiple subnets in the same AZ", minutes(5));
    send(&cx, attach, "Subnets", plain(cx.added("subnets"))).await
}

async fn change_instances(cx: Context) -> Result<()> {
    let named = |ids: Vec<&Value>| ids.iter().map(|id| json!({"InstanceId": id.text()})).collect();
    send(&cx, elb::register(), "Instances", named(cx.added("instances"))).await?;
    send(&cx, elb::deregister(), "Instances", named(cx.removed("instances"))).await
}
