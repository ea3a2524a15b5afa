//! Relational Database Service.

mod checks;
mod cluster;
mod database;
mod instance;
mod lookup;
mod modify;
mod pending;
mod subnet_group;

use engine::{Entry, Service, Tagging, call, data, minutes, resource};

pub static TYPES: [Entry; 8] = [
    data(&["aws_db_instance"], lookup::instance),
    data(&["aws_db_instances"], lookup::instances),
    data(&["aws_db_subnet_group"], subnet_group::lookup),
    data(&["aws_rds_cluster"], lookup::cluster),
    data(&["aws_rds_clusters"], lookup::clusters),
    resource(&["aws_db_instance"], instance::define),
    resource(&["aws_db_subnet_group"], subnet_group::define),
    resource(&["aws_rds_cluster"], cluster::define),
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
