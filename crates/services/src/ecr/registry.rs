//! The settings of which a region's registry has one.

use engine::{Definition, call, minutes};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::json;

use crate::common::{self, policy};

pub fn policy() -> Definition {
    let put = || {
        call("PutRegistryPolicy").retry_on("InvalidParameterException: Invalid registry policy", minutes(2))
    };
    setting()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .gone_on(&["RegistryPolicyNotFoundException"])
        .put(put)
        .read(call("GetRegistryPolicy"))
        .delete(call("DeleteRegistryPolicy"))
        .member("policy", "policyText")
        .with(|it| common::json::document(it, "policy"))
}

pub fn scanning() -> Definition {
    let put = || call("PutRegistryScanningConfiguration").with("rules", json!([]));
    let is_filter =
        matches(r"^[a-z0-9*](?:[._/a-z0-9*-]?[a-z0-9*]+)*$", "be a repository's name, perhaps with *");
    setting()
        .planned_by(Rules::default().check("rule.repository_filter.filter", is_filter))
        .put(|| call("PutRegistryScanningConfiguration"))
        .read(call("GetRegistryScanningConfiguration").under("scanningConfiguration"))
        .delete(put().with("scanType", "BASIC"))
}

pub fn replication() -> Definition {
    const BLOCK: &str = "replication_configuration";
    let none = || json!({"rules": []});
    let put = || {
        call("PutReplicationConfiguration").adjust(&[], |cx, input| {
            if !cx.get(BLOCK).is_set() {
                input["replicationConfiguration"] = json!({"rules": []});
            }
        })
    };
    let rules = Rules::default()
        .check("replication_configuration.rule.destination.region", checks::region)
        .check("replication_configuration.rule.destination.registry_id", checks::account_id);
    setting()
        .planned_by(rules)
        .put(put)
        .read(call("DescribeRegistry"))
        .delete(call("PutReplicationConfiguration").with("replicationConfiguration", none()))
        .derive(BLOCK, |cx| {
            if cx.get("replication_configuration.rule").is_set() {
                cx.get(BLOCK).clone()
            } else {
                json!([]).into()
            }
        })
}

fn setting() -> Definition {
    super::definition().singleton(|cx| cx.account().into()).unlocated()
}
