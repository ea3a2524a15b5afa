//! AWS Signer.

mod signing_job;
mod signing_profile;

use engine::{Definition, Entry, Service, Tagging, data, resource};

pub static TYPES: [Entry; 4] = [
    resource(&["aws_signer_signing_job"], signing_job::define),
    data(&["aws_signer_signing_job"], signing_job::lookup),
    resource(&["aws_signer_signing_profile"], signing_profile::define),
    data(&["aws_signer_signing_profile"], signing_profile::lookup),
];

fn definition() -> Definition {
    let tagging = Some(Tagging::by("arn", "resourceArn", "tags"));
    Definition::new(Service { name: "signer", tagging, unseen: &[] }).gone_on(&["ResourceNotFoundException"])
}
