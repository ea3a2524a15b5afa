//! ElastiCache.

mod cluster;
mod global_group;
mod parameter_group;
mod replication_group;
mod serverless_cache;
mod settings;
mod subnet_group;
mod user;
mod user_group;
mod version;

use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 14] = [
    data(&["aws_elasticache_cluster"], cluster::lookup),
    data(&["aws_elasticache_replication_group"], replication_group::lookup),
    data(&["aws_elasticache_serverless_cache"], serverless_cache::lookup),
    data(&["aws_elasticache_subnet_group"], subnet_group::lookup),
    data(&["aws_elasticache_user"], user::lookup),
    resource(&["aws_elasticache_cluster"], cluster::define),
    resource(&["aws_elasticache_global_replication_group"], global_group::define),
    resource(&["aws_elasticache_parameter_group"], parameter_group::define),
    resource(&["aws_elasticache_replication_group"], replication_group::define),
    resource(&["aws_elasticache_serverless_cache"], serverless_cache::define),
    resource(&["aws_elasticache_subnet_group"], subnet_group::define),
    resource(&["aws_elasticache_user"], user::define),
    resource(&["aws_elasticache_user_group"], user_group::define),
    resource(&["aws_elasticache_user_group_association"], user_group::association),
];

fn service() -> Service {
    // AWS neither shows nor changes the tags of an object that is busy.
    let on_arn = |operation| {
        let busy = [
            "CacheClusterNotFound: not available",
            "InvalidReplicationGroupState",
            "InvalidServerlessCacheStateFault",
            "UserGroupNotFound: not available",
            "UserNotFound: not available",
        ];
        let tagging = call(operation).sends(&["arn"]).member("arn", "ResourceName");
        busy.into_iter().fold(tagging, |tagging, error| tagging.retry_on(error, minutes(15)))
    };
    let tagging = Tagging {
        add: on_arn("AddTagsToResource"),
        remove: on_arn("RemoveTagsFromResource"),
        list: Some(on_arn("ListTagsForResource").at("TagList")),
    };
    Service { name: "elasticache", tagging: Some(tagging), unseen: &[] }
}
