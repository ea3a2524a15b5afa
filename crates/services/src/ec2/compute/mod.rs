//! EC2's instances, and what they are launched from and with.

mod ami;
mod availability_zones;
mod capacity_reservation;
mod ebs_volume;
mod instance;
mod instance_type;
mod key_pair;
pub mod launch_template;
mod placement_group;
mod tag;
mod volume_attachment;

use engine::{Context, Entry, Service, Tagging, call, data, resource};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{bulk, service};

pub static TYPES: [Entry; 18] = [
    data(&["aws_ami"], ami::define),
    data(&["aws_availability_zones"], availability_zones::define),
    resource(&["aws_ebs_volume"], ebs_volume::define),
    data(&["aws_ebs_volume"], ebs_volume::lookup),
    data(&["aws_ebs_volumes"], ebs_volume::plural),
    resource(&["aws_ec2_capacity_reservation"], capacity_reservation::define),
    data(&["aws_ec2_instance_type"], instance_type::define),
    resource(&["aws_ec2_tag"], tag::define),
    resource(&["aws_instance"], instance::define),
    data(&["aws_instance"], instance::lookup::one),
    data(&["aws_instances"], instance::lookup::many),
    resource(&["aws_key_pair"], key_pair::define),
    data(&["aws_key_pair"], key_pair::lookup),
    resource(&["aws_launch_template"], launch_template::define),
    data(&["aws_launch_template"], launch_template::lookup),
    resource(&["aws_placement_group"], placement_group::define),
    resource(&["aws_spot_instance_request"], instance::spot_request::define),
    resource(&["aws_volume_attachment"], volume_attachment::define),
];

/// For a type whose `id` is a name. EC2 tags by its own ids, which `name_it` puts in `Resources`.
fn service_tagging(name_it: fn(&Context, &mut Json)) -> Service {
    let tag = |operation| call(operation).adjust(&["id"], name_it);
    Service {
        tagging: Some(Tagging { add: tag("CreateTags"), remove: tag("DeleteTags"), list: None }),
        ..service()
    }
}

/// The ARN of an object in the caller's account.
fn own_arn(cx: &Context, kind: &str, id: &str) -> Value {
    cx.arn("ec2", cx.account(), &format!("{kind}/{id}")).into()
}

/// An entry of `TagSpecifications`, unless there are no tags.
fn tags_for(resource_type: &str, tags: &Value) -> Option<Json> {
    let pair = |(key, value): (&String, &Value)| json!({"Key": key, "Value": value.text()});
    let pairs: Json = tags.entries().iter().map(pair).collect();
    tags.is_set().then(|| json!({"ResourceType": resource_type, "Tags": pairs}))
}
