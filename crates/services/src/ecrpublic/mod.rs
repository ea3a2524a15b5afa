//! The public Elastic Container Registry.

mod lookups;
mod repository;

use engine::{Definition, Entry, Service, Tagging, data, ephemeral, resource};

pub static TYPES: [Entry; 5] = [
    data(&["aws_ecrpublic_authorization_token"], lookups::token_lookup),
    ephemeral(&["aws_ecrpublic_authorization_token"], lookups::token),
    data(&["aws_ecrpublic_images"], lookups::images),
    resource(&["aws_ecrpublic_repository"], repository::define),
    resource(&["aws_ecrpublic_repository_policy"], repository::policy),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "resourceArn", "tags");
    Definition::new(Service { name: "ecr-public", tagging: Some(tagging), unseen: &[] })
}
