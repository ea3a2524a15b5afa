//! Simple Storage Service.

mod bucket;
mod forms;
mod lifecycle_configuration;

use engine::{Call, Entry, Service, Tagging, call, minutes, resource};
use tfplugin::Value;

pub static TYPES: [Entry; 2] = [
    resource(&["aws_s3_bucket"], bucket::define),
    resource(&["aws_s3_bucket_lifecycle_configuration"], lifecycle_configuration::define),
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
