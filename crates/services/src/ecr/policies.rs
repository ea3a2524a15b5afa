//! `aws_ecr_repository_policy` and `aws_ecr_lifecycle_policy`.

use engine::{Definition, JsonExt, Unique, call, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::{json, policy};

pub fn access() -> Definition {
    // So it answers while a principal is not visible yet.
    let put = || {
        call("SetRepositoryPolicy")
            .retry_on("InvalidParameterException: Invalid repository policy", minutes(2))
    };
    of_repository("policyText")
        .planned_by(policy::rules(Rules::default(), "policy"))
        .gone_on(&[super::NO_REPOSITORY, "RepositoryPolicyNotFoundException"])
        .put(put)
        .read(call("GetRepositoryPolicy"))
        .listed_by_parents(call("DescribeRepositories").at("repositories"), |_, repository| {
            json!({"repository": repository["repositoryName"]}).into()
        })
        .delete(super::in_its_registry("DeleteRepositoryPolicy"))
}

pub fn lifecycle() -> Definition {
    of_repository("lifecyclePolicyText")
        .planned_by(lifecycle_rules(Rules::default(), "policy").replaced_by(&["policy"]))
        .gone_on(&[super::NO_REPOSITORY, "LifecyclePolicyNotFoundException"])
        .create(call("PutLifecyclePolicy"))
        .read(call("GetLifecyclePolicy"))
        .delete(super::in_its_registry("DeleteLifecyclePolicy"))
}

fn of_repository(member: &'static str) -> Definition {
    super::definition()
        .named_by("repository", "repositoryName")
        .unlocated()
        .unique(Unique::Upsert(&["repository"]))
        .member("policy", member)
        .with(|it| json::document(it, "policy"))
}

pub fn lifecycle_rules(rules: Rules, path: &str) -> Rules {
    rules
        .normalise(path, json::normalise)
        .same_when(path, |old, new| meaning(old).is_some() && meaning(old) == meaning(new))
}

/// Rules count by their priorities and not their order, and a rule's tags are sets.
fn meaning(policy: &Value) -> Option<Json> {
    let mut policy: Json = serde_json::from_str(policy.text()).ok()?;
    if let Some(rules) = policy.get_mut("rules").and_then(Json::as_array_mut) {
        rules.sort_by_key(|rule| rule["rulePriority"].as_i64());
        for selection in rules.iter_mut().filter_map(|rule| rule.get_mut("selection")?.as_object_mut()) {
            selection.retain(|_, member| *member != json!([]));
            for tags in selection.values_mut().filter_map(Json::as_array_mut) {
                tags.sort_by_key(|tag| tag.text("").to_owned());
            }
        }
    }
    Some(policy)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(rules: Json) -> Option<Json> {
        meaning(&json!({"rules": rules}).to_string().into())
    }

    #[test]
    fn order_means_nothing_but_a_priority_does() {
        let rule = |priority, tags| json!({"rulePriority": priority, "selection": {"tagPrefixList": tags}});
        let written = of(json!([rule(2, ["b", "a"]), rule(1, ["c", "d"])]));
        assert_eq!(written, of(json!([rule(1, ["d", "c"]), rule(2, ["a", "b"])])));
        assert_ne!(written, of(json!([rule(2, ["d", "c"]), rule(1, ["a", "b"])])));
    }
}
