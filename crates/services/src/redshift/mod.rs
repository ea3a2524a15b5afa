//! Redshift.

mod subnet_group;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 2] = [
    data(&["aws_redshift_subnet_group"], subnet_group::lookup),
    resource(&["aws_redshift_subnet_group"], subnet_group::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceName");
    let tagging = Tagging { add: on_arn("CreateTags"), remove: on_arn("DeleteTags"), list: None };
    Service { name: "redshift", tagging: Some(tagging), unseen: &[] }
}
