//! What is odd about each type: one file or folder a type, grouped by AWS service.

mod acm;
mod actions;
mod apigateway;
mod apigatewayv2;
mod application_autoscaling;
mod autoscaling;
mod backup;
mod batch;
mod cloudfront;
mod cloudtrail;
mod cloudwatch;
mod codebuild;
mod codedeploy;
mod cognitoidp;
mod common;
mod ds;
mod dsql;
mod dynamodb;
mod ec2;
mod ecr;
mod ecrpublic;
mod ecs;
mod efs;
mod eks;
mod elasticache;
mod elb;
mod elbv2;
mod events;
mod firehose;
mod glue;
mod iam;
mod identitystore;
mod kafka;
mod kafkaconnect;
mod kinesis;
mod kms;
mod lambda;
mod logs;
mod meta;
mod mq;
mod opensearch;
mod opensearchserverless;
mod organizations;
mod outposts;
mod pipes;
mod ram;
mod rds;
mod redshift;
mod rolesanywhere;
mod route53;
mod route53resolver;
mod s3;
mod s3control;
mod s3tables;
mod s3vectors;
mod scheduler;
mod schemas;
mod secretsmanager;
mod servicediscovery;
mod ses;
mod sesv2;
mod sfn;
mod signer;
mod sns;
mod sqs;
mod ssm;
mod ssoadmin;
mod sts;
mod wafv2;

use catalog::Kind;
use engine::{Entry, Implemented};
use planner::Rules;

static SERVICES: &[&[Entry]] = &[
    &acm::TYPES,
    &actions::TYPES,
    &apigateway::TYPES,
    &apigatewayv2::TYPES,
    &application_autoscaling::TYPES,
    &autoscaling::TYPES,
    &backup::TYPES,
    &batch::TYPES,
    &cloudfront::TYPES,
    &cloudtrail::TYPES,
    &cloudwatch::TYPES,
    &codebuild::TYPES,
    &codedeploy::TYPES,
    &cognitoidp::TYPES,
    &ds::TYPES,
    &dsql::TYPES,
    &dynamodb::TYPES,
    &ec2::TYPES,
    &ec2::compute::TYPES,
    &ec2::ipam::TYPES,
    &ec2::transit_gateway::TYPES,
    &ec2::vpn::TYPES,
    &ecr::TYPES,
    &ecrpublic::TYPES,
    &ecs::TYPES,
    &efs::TYPES,
    &eks::TYPES,
    &elasticache::TYPES,
    &elb::TYPES,
    &elbv2::TYPES,
    &events::TYPES,
    &firehose::TYPES,
    &glue::TYPES,
    &iam::TYPES,
    &identitystore::TYPES,
    &kafka::TYPES,
    &kafkaconnect::TYPES,
    &kinesis::TYPES,
    &kms::TYPES,
    &lambda::TYPES,
    &logs::TYPES,
    &meta::TYPES,
    &mq::TYPES,
    &opensearch::TYPES,
    &opensearchserverless::TYPES,
    &organizations::TYPES,
    &outposts::TYPES,
    &pipes::TYPES,
    &ram::TYPES,
    &rds::TYPES,
    &redshift::TYPES,
    &rolesanywhere::TYPES,
    &route53::TYPES,
    &route53resolver::TYPES,
    &s3::TYPES,
    &s3control::TYPES,
    &s3tables::TYPES,
    &s3vectors::TYPES,
    &scheduler::TYPES,
    &schemas::TYPES,
    &secretsmanager::TYPES,
    &servicediscovery::TYPES,
    &ses::TYPES,
    &sesv2::TYPES,
    &sfn::TYPES,
    &signer::TYPES,
    &sns::TYPES,
    &sqs::TYPES,
    &ssm::TYPES,
    &ssoadmin::TYPES,
    &sts::TYPES,
    &wafv2::TYPES,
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
