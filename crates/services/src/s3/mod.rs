//! Simple Storage Service.

mod accelerate_configuration;
mod acl;
mod analytics_configuration;
mod bucket;
mod canonical_user_id;
mod cors_configuration;
mod directory_bucket;
mod emptying;
mod forms;
mod intelligent_tiering_configuration;
mod inventory;
mod lifecycle_configuration;
mod logging;
mod metadata_configuration;
mod metric;
mod notification;
mod object;
mod object_lock_configuration;
mod ownership_controls;
mod policy;
mod public_access_block;
mod replication_configuration;
mod request_payment_configuration;
mod server_side_encryption_configuration;
mod setting;
mod versioning;
mod website_configuration;

use engine::{Call, Entry, Service, Tagging, call, data, minutes, resource};
use tfplugin::Value;

pub static TYPES: [Entry; 31] = [
    data(&["aws_canonical_user_id"], canonical_user_id::define),
    data(&["aws_s3_bucket"], bucket::lookup),
    data(&["aws_s3_bucket_object_lock_configuration"], object_lock_configuration::lookup),
    data(&["aws_s3_bucket_policy"], policy::lookup),
    data(&["aws_s3_bucket_replication_configuration"], replication_configuration::lookup),
    data(&["aws_s3_directory_buckets"], directory_bucket::plural),
    data(&["aws_s3_object"], object::lookup::one),
    data(&["aws_s3_objects"], object::lookup::plural),
    resource(&["aws_s3_bucket"], bucket::define),
    resource(&["aws_s3_bucket_accelerate_configuration"], accelerate_configuration::define),
    resource(&["aws_s3_bucket_acl"], acl::define),
    resource(&["aws_s3_bucket_analytics_configuration"], analytics_configuration::define),
    resource(&["aws_s3_bucket_cors_configuration"], cors_configuration::define),
    resource(&["aws_s3_bucket_intelligent_tiering_configuration"], intelligent_tiering_configuration::define),
    resource(&["aws_s3_bucket_inventory"], inventory::define),
    resource(&["aws_s3_bucket_lifecycle_configuration"], lifecycle_configuration::define),
    resource(&["aws_s3_bucket_logging"], logging::define),
    resource(&["aws_s3_bucket_metadata_configuration"], metadata_configuration::define),
    resource(&["aws_s3_bucket_metric"], metric::define),
    resource(&["aws_s3_bucket_notification"], notification::define),
    resource(&["aws_s3_bucket_object_lock_configuration"], object_lock_configuration::define),
    resource(&["aws_s3_bucket_ownership_controls"], ownership_controls::define),
    resource(&["aws_s3_bucket_policy"], policy::define),
    resource(&["aws_s3_bucket_public_access_block"], public_access_block::define),
    resource(&["aws_s3_bucket_replication_configuration"], replication_configuration::define),
    resource(&["aws_s3_bucket_request_payment_configuration"], request_payment_configuration::define),
    resource(
        &["aws_s3_bucket_server_side_encryption_configuration"],
        server_side_encryption_configuration::define,
    ),
    resource(&["aws_s3_bucket_versioning"], versioning::define),
    resource(&["aws_s3_bucket_website_configuration"], website_configuration::define),
    resource(&["aws_s3_directory_bucket"], directory_bucket::define),
    resource(&["aws_s3_object"], object::define),
];

fn service(tagging: Option<Tagging>) -> Service {
    Service {
        name: "s3",
        tagging,
        unseen: &const {
            [
                ("MalformedPolicy: Invalid principal", minutes(2)),
                // Writes to one bucket must take turns.
                ("OperationAborted", minutes(5)),
            ]
        },
    }
}

/// Without the filter, S3 lists the buckets of every region.
fn list_buckets() -> Call {
    call("ListBuckets").at("Buckets").adjust(&[], |cx, input| input["BucketRegion"] = (*cx.region).into())
}

fn is_directory_bucket(name: &Value) -> bool {
    name.text().ends_with("--x-s3")
}
