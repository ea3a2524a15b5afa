//! `aws_ecr_pull_through_cache_rule`, and its data source.

use engine::{Definition, Unique, call};
use planner::Rules;
use planner::checks::{Outcome, matches};
use tfplugin::Value;

const PREFIX: &str = "ecr_repository_prefix";

pub fn define() -> Definition {
    let describe = || call("DescribePullThroughCacheRules").at("pullThroughCacheRules");
    super::definition()
        .planned_by(
            Rules::default().check(PREFIX, is_prefix()).check("upstream_repository_prefix", is_prefix()),
        )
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
        .delete(super::in_its_registry("DeletePullThroughCacheRule"))
        .members(&[("id", "ecrRepositoryPrefixes"), (PREFIX, "ecrRepositoryPrefixes")])
}

pub fn lookup() -> Definition {
    define().as_data_source().planned_by(loosely_checked(PREFIX))
}

fn is_prefix() -> impl Fn(&Value) -> Outcome {
    const NAME: &str = r"^(([a-z0-9]+([._-][a-z0-9]+)*/)*[a-z0-9]+([._-][a-z0-9]+)*/?|ROOT)$";
    matches(NAME, "be the start of a repository's name, or ROOT")
}

/// As with the peer, AWS is left to judge the rest.
pub fn loosely_checked(prefix: &str) -> Rules {
    Rules::default().check(prefix, matches("[a-z0-9]|ROOT", "be the start of a repository's name, or ROOT"))
}
