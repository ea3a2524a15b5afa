//! The settings of which a region's registry has one.

use engine::{Context, Definition, JsonExt, call, minutes};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::{Value as Json, json};

use crate::common::{self, policy};

const REPLICATION: &str = "replication_configuration";
const RULES: &str = "replication_configuration.rule";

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
    let put = || call("PutReplicationConfiguration");
    let rules = Rules::default()
        .check(&format!("{RULES}.destination.region"), checks::region)
        .check(&format!("{RULES}.destination.registry_id"), checks::account_id);
    setting()
        .planned_by(rules)
        .put(|| put().adjust(&[], spell_no_rules))
        .read(call("DescribeRegistry").keeping(still_replicates))
        .delete(put().with("replicationConfiguration", json!({"rules": []})))
        .derive(REPLICATION, |cx| {
            cx.get(REPLICATION).items().iter().filter(|it| it.get("rule").is_set()).collect()
        })
}

fn spell_no_rules(cx: &Context, input: &mut Json) {
    if !cx.get(RULES).is_set() {
        input["replicationConfiguration"] = json!({"rules": []});
    }
}

/// As with the peer, a refresh finds it gone once every rule is.
fn still_replicates(cx: &Context, registry: &Json) -> bool {
    let is_refresh = cx.config.is_null();
    !registry.all("replicationConfiguration.rules").is_empty() || !cx.get(RULES).is_set() || !is_refresh
}

fn setting() -> Definition {
    super::definition().singleton(|cx| cx.account().into()).unlocated()
}
