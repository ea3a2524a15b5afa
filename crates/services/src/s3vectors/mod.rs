//! S3 Vectors.

mod index;
mod vector_bucket;
mod vector_bucket_policy;

use engine::{Definition, Entry, Service, Tagging, resource};

pub static TYPES: [Entry; 3] = [
    resource(&["aws_s3vectors_index"], index::define),
    resource(&["aws_s3vectors_vector_bucket"], vector_bucket::define),
    resource(&["aws_s3vectors_vector_bucket_policy"], vector_bucket_policy::define),
];

const EXISTS: &str = "ConflictException";
const GONE: &str = "NotFoundException";

/// `arn` is the attribute that finds the object.
fn definition(arn: &'static str) -> Definition {
    let tagging = Some(Tagging::by(arn, "resourceArn", "tags"));
    Definition::new(Service { name: "s3vectors", tagging, unseen: &[] }).located_by(arn).gone_on(&[GONE])
}
