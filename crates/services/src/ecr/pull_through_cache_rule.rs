//! `aws_ecr_pull_through_cache_rule`, and its data source.

use engine::{Definition, Unique, call};
use planner::Rules;
use planner::checks::matches;

const PREFIX: &str = "ecr_repository_prefix";

pub fn define() -> Definition {
    let describe = || call("DescribePullThroughCacheRules").at("pullThroughCacheRules");
    super::definition()
        .planned_by(checked(&[PREFIX, "upstream_repository_prefix"]))
        .named_by(PREFIX, "ecrRepositoryPrefix")
        .unlocated()
        .unique(Unique::refused(
            &[PREFIX],
            "PullThroughCacheRuleAlreadyExistsException",
            describe().sends(&[PREFIX]),
        ))
        .holds_no_data()
        .gone_on(&["PullThroughCacheRuleNotFoundException"])
        .create(call("CreatePullThroughCacheRule"))
        .read(describe())
        .update(call("UpdatePullThroughCacheRule").sends(&["credential_arn", "custom_role_arn"]))
        .delete(call("DeletePullThroughCacheRule"))
        .members(&[("id", "ecrRepositoryPrefixes"), (PREFIX, "ecrRepositoryPrefixes")])
}

pub fn lookup() -> Definition {
    define().as_data_source().planned_by(checked(&[PREFIX]))
}

pub fn checked(prefixes: &[&str]) -> Rules {
    let is_prefix = || matches("[a-z0-9]|ROOT", "be the start of a repository's name, or ROOT");
    prefixes.iter().fold(Rules::default(), |rules, path| rules.check(path, is_prefix()))
}
