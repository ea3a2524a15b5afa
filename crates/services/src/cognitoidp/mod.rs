//! Cognito's user pools.

mod user_pool;
mod user_pool_client;
mod user_pool_domain;

use std::time::Duration;

use engine::{Definition, Entry, Service, Tagging, data, minutes, resource};

pub static TYPES: [Entry; 7] = [
    resource(&["aws_cognito_user_pool"], user_pool::define),
    data(&["aws_cognito_user_pool"], user_pool::lookup),
    resource(&["aws_cognito_user_pool_client"], user_pool_client::define),
    data(&["aws_cognito_user_pool_client"], user_pool_client::lookup),
    data(&["aws_cognito_user_pool_clients"], user_pool_client::plural),
    resource(&["aws_cognito_user_pool_domain"], user_pool_domain::define),
    data(&["aws_cognito_user_pools"], user_pool::plural),
];

const UNSEEN: [(&str, Duration); 3] = [
    ("ConcurrentModificationException", minutes(2)),
    ("InvalidSmsRoleAccessPolicyException", minutes(2)),
    ("InvalidSmsRoleTrustRelationshipException", minutes(2)),
];

fn definition() -> Definition {
    let list = Some(engine::call("DescribeUserPool").at("UserPool.UserPoolTags"));
    let tagging = Tagging { list, ..Tagging::by("arn", "ResourceArn", "") };
    Definition::new(Service { name: "cognito-idp", tagging: Some(tagging), unseen: &UNSEEN })
        .gone_on(&["ResourceNotFoundException"])
}
