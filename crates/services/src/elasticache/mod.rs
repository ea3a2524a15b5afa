//! ElastiCache.

mod subnet_group;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 2] = [
    data(&["aws_elasticache_subnet_group"], subnet_group::lookup),
    resource(&["aws_elasticache_subnet_group"], subnet_group::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceName");
    let tagging = Tagging {
        add: on_arn("AddTagsToResource"),
        remove: on_arn("RemoveTagsFromResource"),
        list: Some(on_arn("ListTagsForResource").at("TagList")),
    };
    Service { name: "elasticache", tagging: Some(tagging), unseen: &[] }
}
