//! Elastic Load Balancing's classic load balancers.

mod attachment;
mod load_balancer;
mod regions;

use std::time::Duration;

use engine::{Call, Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 6] = [
    resource(&["aws_elb"], load_balancer::define),
    data(&["aws_elb"], load_balancer::lookup),
    resource(&["aws_elb_attachment"], attachment::define),
    data(&["aws_elb_hosted_zone_id"], regions::classic_zone),
    data(&["aws_elb_service_account"], regions::service_account),
    data(&["aws_lb_hosted_zone_id"], regions::zone_by_type),
];

const GONE: &str = "LoadBalancerNotFound";
const UNSEEN: &[(&str, Duration)] = &[("CertificateNotFound", minutes(5))];

fn service() -> Service {
    let list = call("DescribeTags").at("TagDescriptions.Tags");
    let tagging = Tagging { add: call("AddTags"), remove: call("RemoveTags"), list: Some(list) };
    Service { name: "elb", tagging: Some(tagging), unseen: UNSEEN }
}

/// An instance cannot be registered while it is starting.
fn register() -> Call {
    call("RegisterInstancesWithLoadBalancer")
        .retry_on("InvalidTarget", minutes(10))
        .retry_on("InvalidInstance", minutes(2))
}

/// AWS refuses an instance that is not registered, which is also what a repeat meets.
fn deregister() -> Call {
    call("DeregisterInstancesFromLoadBalancer").repeat_gives("InvalidInstance")
}
