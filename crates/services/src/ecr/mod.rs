//! The Elastic Container Registry.

mod authorization_token;
mod creation_template;
mod policies;
mod pull_through_cache_rule;
mod registry;
mod repository;

use engine::{Call, Definition, Entry, Service, Tagging, call, data, ephemeral, resource};

pub static TYPES: [Entry; 14] = [
    data(&["aws_ecr_authorization_token"], authorization_token::lookup),
    ephemeral(&["aws_ecr_authorization_token"], authorization_token::define),
    resource(&["aws_ecr_lifecycle_policy"], policies::lifecycle),
    resource(&["aws_ecr_pull_through_cache_rule"], pull_through_cache_rule::define),
    data(&["aws_ecr_pull_through_cache_rule"], pull_through_cache_rule::lookup),
    resource(&["aws_ecr_registry_policy"], registry::policy),
    resource(&["aws_ecr_registry_scanning_configuration"], registry::scanning),
    resource(&["aws_ecr_replication_configuration"], registry::replication),
    data(&["aws_ecr_repositories"], repository::plural),
    resource(&["aws_ecr_repository"], repository::define),
    data(&["aws_ecr_repository"], repository::lookup),
    resource(&["aws_ecr_repository_creation_template"], creation_template::define),
    data(&["aws_ecr_repository_creation_template"], creation_template::lookup),
    resource(&["aws_ecr_repository_policy"], policies::access),
];

const NO_REPOSITORY: &str = "RepositoryNotFoundException";

/// A delete names the registry that the object was last seen in.
fn in_its_registry(operation: &'static str) -> Call {
    call(operation).sends(&["registry_id"]).member("registry_id", "registryId")
}

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "resourceArn", "tags");
    Definition::new(Service { name: "ecr", tagging: Some(tagging), unseen: &[] })
}
