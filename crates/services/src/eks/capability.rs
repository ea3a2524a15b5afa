//! `aws_eks_capability`.

use std::time::Duration;

use engine::{Context, Definition, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::updates::awaited;

const KEY: &[&str] = &["cluster_name", "capability_name"];
const MAPPINGS: &str = "configuration.argo_cd.rbac_role_mapping";
const NETWORK: &str = "configuration.argo_cd.network_access";
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(20)), ("update", minutes(20)), ("delete", minutes(20))];

pub fn define() -> Definition {
    let describe = || call("DescribeCapability").at("capability");
    let update = awaited("UpdateCapability")
        .sends_changed(&["configuration", "delete_propagation_policy", "role_arn"])
        .adjust(&["configuration"], argo_changes);
    let rules = Rules::default()
        .times_out_after(TIMEOUTS)
        .in_place(&["delete_propagation_policy"])
        .check("configuration.argo_cd.aws_idc.idc_region", checks::region)
        .replace_if("configuration.argo_cd.aws_idc.idc_region", is_chosen_anew)
        .replace_if("configuration.argo_cd.namespace", is_chosen_anew);
    Definition::new(super::service())
        .planned_by(rules)
        .joined_key(KEY, ",")
        .located_by("arn")
        .unique(Unique::refused(KEY, "ResourceInUseException: already exists", describe()))
        .holds_data()
        .gone_on(super::NOT_FOUND)
        .status(super::STATUS)
        .create(call("CreateCapability").retry_on("InvalidParameterException: trust policy", minutes(2)))
        .read(describe())
        .update(update)
        .delete(call("DeleteCapability").then_wait())
        .member("configuration.argo_cd.rbac_role_mapping.identity", "identities")
}

/// In a new block, a value that is left to AWS replaces nothing.
fn is_chosen_anew(old: &Value, new: &Value) -> bool {
    !(old.is_null() && new.is_unknown())
}

/// An update adds and removes a role's identities one by one.
fn argo_changes(cx: &Context, input: &mut Json) {
    let (old, new) = (cx.prior.at(MAPPINGS), cx.get(MAPPINGS));
    for (member, mappings) in
        [("addOrUpdateRoleMappings", only_in(new, old)), ("removeRoleMappings", only_in(old, new))]
    {
        if !mappings.is_empty() {
            input["configuration"]["argoCd"]["rbacRoleMappings"][member] = mappings.into();
        }
    }
    if cx.changed(NETWORK) {
        let endpoints: Json = cx.get(NETWORK).at("vpce_ids").items().iter().map(Value::to_json).collect();
        input["configuration"]["argoCd"]["networkAccess"] = json!({"vpceIds": endpoints});
    }
}

/// Of each role in `these`, the identities that it lacks in `those`.
fn only_in(these: &Value, those: &Value) -> Vec<Json> {
    let difference = |mapping: &Value| {
        let same_role = || those.items().iter().filter(|other| other.get("role") == mapping.get("role"));
        let is_new =
            |identity: &&Value| !same_role().any(|other| other.get("identity").items().contains(identity));
        let identities: Vec<Json> =
            mapping.get("identity").items().iter().filter(is_new).map(Value::to_json).collect();
        (!identities.is_empty())
            .then(|| json!({"role": mapping.get("role").text(), "identities": identities}))
    };
    these.items().iter().filter_map(difference).collect()
}
