//! What is odd about each type: one file or folder a type, grouped by AWS service.

mod acm;
mod application_autoscaling;
mod autoscaling;
mod cloudwatch;
mod common;
mod dynamodb;
mod ec2;
mod ecr;
mod eks;
mod elasticache;
mod elb;
mod elbv2;
mod events;
mod iam;
mod kafka;
mod kms;
mod lambda;
mod logs;
mod meta;
mod ram;
mod rds;
mod redshift;
mod route53;
mod route53resolver;
mod s3;
mod s3control;
mod secretsmanager;
mod sns;
mod sqs;
mod ssm;
mod sts;

use catalog::Kind;
use engine::{Entry, Implemented};
use planner::Rules;

static SERVICES: &[&[Entry]] = &[
    &acm::TYPES,
    &application_autoscaling::TYPES,
    &autoscaling::TYPES,
    &cloudwatch::TYPES,
    &dynamodb::TYPES,
    &ec2::TYPES,
    &ec2::compute::TYPES,
    &ec2::ipam::TYPES,
    &ec2::transit_gateway::TYPES,
    &ec2::vpn::TYPES,
    &ecr::TYPES,
    &eks::TYPES,
    &elasticache::TYPES,
    &elb::TYPES,
    &elbv2::TYPES,
    &events::TYPES,
    &iam::TYPES,
    &kafka::TYPES,
    &kms::TYPES,
    &lambda::TYPES,
    &logs::TYPES,
    &meta::TYPES,
    &ram::TYPES,
    &rds::TYPES,
    &redshift::TYPES,
    &route53::TYPES,
    &route53resolver::TYPES,
    &s3::TYPES,
    &s3control::TYPES,
    &secretsmanager::TYPES,
    &sns::TYPES,
    &sqs::TYPES,
    &ssm::TYPES,
    &sts::TYPES,
];

fn entries() -> impl Iterator<Item = &'static Entry> {
    SERVICES.iter().copied().flatten()
}

/// None if tfaws does not implement the type.
pub fn find(kind: Kind, name: &str) -> Option<Implemented> {
    entries().find_map(|entry| entry.implement(kind, name))
}

pub fn names(kind: Kind) -> impl Iterator<Item = &'static str> {
    entries().filter(move |entry| entry.kind == kind).flat_map(|entry| entry.names.iter().copied())
}

pub fn rules(kind: Kind, name: &str) -> Option<&'static Rules> {
    find(kind, name).map(Implemented::rules)
}
