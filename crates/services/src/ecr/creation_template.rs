//! `aws_ecr_repository_creation_template`, and its data source.

use engine::{Definition, Unique, call};

use super::pull_through_cache_rule::loosely_checked;
use super::{policies, repository};
use crate::common::{json, policy};

const SETTINGS: &[&str] = &[
    "applied_for",
    "custom_role_arn",
    "description",
    "encryption_configuration",
    "lifecycle_policy",
    "repository_policy",
    "resource_tags",
];

pub fn define() -> Definition {
    // The registry's id lies beside the list, so the item is the whole reply.
    let describe = || {
        call("DescribeRepositoryCreationTemplates")
            .under("repositoryCreationTemplates")
            .keeping(|_, reply| reply["repositoryCreationTemplates"].get(0).is_some())
    };
    let update = || call("UpdateRepositoryCreationTemplate");
    let rules = repository::with_exclusions(loosely_checked("prefix"))
        .optional_block("encryption_configuration")
        .in_place(&["lifecycle_policy"]);
    super::definition()
        .planned_by(policy::rules(policies::lifecycle_rules(rules, "lifecycle_policy"), "repository_policy"))
        .named_by("prefix", "prefix")
        .unlocated()
        .unique(Unique::refused(&["prefix"], "TemplateAlreadyExistsException", describe().sends(&["prefix"])))
        .holds_no_data()
        .gone_on(&["TemplateNotFoundException"])
        .create(call("CreateRepositoryCreationTemplate"))
        .read(describe())
        .update(update().sends_changed(SETTINGS))
        .update(update().sends_whole(&["image_tag_mutability", "image_tag_mutability_exclusion_filter"]))
        .delete(call("DeleteRepositoryCreationTemplate"))
        .members(&[("id", "prefixes"), ("prefix", "prefixes")])
        .with(|it| json::document(json::document(it, "lifecycle_policy"), "repository_policy"))
}

pub fn lookup() -> Definition {
    define().as_data_source().planned_by(loosely_checked("prefix")).read_only(&["resource_tags"])
}
