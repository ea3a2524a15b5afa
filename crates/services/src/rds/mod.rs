//! Relational Database Service.

mod activity_stream;
mod backups_replication;
pub mod checks;
mod cluster;
mod cluster_endpoint;
mod cluster_instance;
pub mod database;
mod engine_version;
mod global_cluster;
mod instance;
mod lookup;
mod modify;
mod option_group;
mod orderable_instance;
mod parameter_group;
mod pending;
mod role_association;
mod shard_group;
mod subnet_group;

use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 24] = [
    data(&["aws_db_instance"], lookup::instance),
    data(&["aws_db_instances"], lookup::instances),
    data(&["aws_db_parameter_group"], parameter_group::lookup),
    data(&["aws_db_subnet_group"], subnet_group::lookup),
    data(&["aws_rds_cluster"], lookup::cluster),
    data(&["aws_rds_cluster_parameter_group"], parameter_group::cluster_lookup),
    data(&["aws_rds_clusters"], lookup::clusters),
    data(&["aws_rds_engine_version"], engine_version::lookup),
    data(&["aws_rds_global_cluster"], global_cluster::lookup),
    data(&["aws_rds_orderable_db_instance"], orderable_instance::lookup),
    resource(&["aws_db_instance"], instance::define),
    resource(&["aws_db_instance_automated_backups_replication"], backups_replication::define),
    resource(&["aws_db_instance_role_association"], role_association::of_instance),
    resource(&["aws_db_option_group"], option_group::define),
    resource(&["aws_db_parameter_group"], parameter_group::of_instance),
    resource(&["aws_db_subnet_group"], subnet_group::define),
    resource(&["aws_rds_cluster"], cluster::define),
    resource(&["aws_rds_cluster_activity_stream"], activity_stream::define),
    resource(&["aws_rds_cluster_endpoint"], cluster_endpoint::define),
    resource(&["aws_rds_cluster_instance"], cluster_instance::define),
    resource(&["aws_rds_cluster_parameter_group"], parameter_group::of_cluster),
    resource(&["aws_rds_cluster_role_association"], role_association::of_cluster),
    resource(&["aws_rds_global_cluster"], global_cluster::define),
    resource(&["aws_rds_shard_group"], shard_group::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceName");
    let list = Some(on_arn("ListTagsForResource").at("TagList"));
    let tagging =
        Tagging { add: on_arn("AddTagsToResource"), remove: on_arn("RemoveTagsFromResource"), list };
    let unseen = &const {
        [
            ("InvalidParameterValue: IAM role ARN value is invalid", minutes(2)),
            ("InvalidParameterValue: ENHANCED_MONITORING", minutes(2)),
            ("InvalidParameterValue: S3_SNAPSHOT_INGESTION", minutes(2)),
            ("InvalidParameterValue: S3 bucket cannot be found", minutes(2)),
            ("InvalidParameterValue: Files from the specified Amazon S3 bucket cannot be", minutes(2)),
            ("ValidationError: RDS couldn't fetch the role from instance profile", minutes(2)),
        ]
    };
    Service { name: "rds", tagging: Some(tagging), unseen }
}
