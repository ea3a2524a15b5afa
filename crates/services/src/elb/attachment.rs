//! `aws_elb_attachment`.

use engine::{Bulk, Definition, Unique, call, ids, unique_id};
use tfplugin::Value;

const KEY: &[&str] = &["elb", "instance"];

pub fn define() -> Definition {
    let id = |attachment: &Value| unique_id(&format!("{}-", attachment.get("elb").text()));
    Definition::new(super::service())
        .keyed_by(KEY, id, ids::split(KEY, ","))
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[super::GONE])
        .create(super::register())
        .read(call("DescribeLoadBalancers").at("LoadBalancerDescriptions.Instances"))
        .in_bulk(Bulk::kept("DescribeLoadBalancers"))
        .picked_by(&["instance"])
        .member("instance", "InstanceId")
        .delete(super::deregister().tolerate("InvalidInstance"))
        .member("elb", "LoadBalancerName")
        .member("instance", "Instances.InstanceId")
}
