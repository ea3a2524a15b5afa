//! `aws_eks_node_group`, and its data sources.

use engine::{Context, Definition, Status, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::updates::awaited;
use crate::common::input::edit_each;

const KEY: &[&str] = &["node_group_name", "cluster_name"];
const ID: &[&str] = &["cluster_name", "node_group_name"];
/// The sizes are sent apart, so that a change of a bound does not undo an autoscaler's work.
const SETTINGS: &[&str] = &[
    "labels",
    "node_repair_config",
    "scaling_config.desired_size",
    "scaling_config.max_size",
    "scaling_config.min_size",
    "taint",
    "update_config",
];

pub fn define() -> Definition {
    let describe = || call("DescribeNodegroup").at("nodegroup");
    let version = awaited("UpdateNodegroupVersion")
        .sends_changed(&["launch_template", "release_version", "version"])
        .adjust(&[], version_input);
    let settings =
        awaited("UpdateNodegroupConfig").sends_changed(SETTINGS).adjust(&["labels", "taint"], settings_input);
    Definition::new(super::service())
        .planned_by(rules())
        .keyed_by(KEY, ids::joined(ID, ":"), ids::split(ID, ":"))
        .located_by("arn")
        .generated_name("node_group_name", "terraform-")
        .unique(Unique::refused(KEY, "ResourceInUseException: already exists", describe()))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .status(Status { failed: &["CREATE_FAILED", "DEGRADED", "DELETE_FAILED"], ..super::STATUS })
        .create(call("CreateNodegroup"))
        .read(describe())
        .update(version)
        .update(settings)
        .delete(call("DeleteNodegroup").blocked_by("ResourceInUseException").then_wait())
        .members(&[("arn", "nodegroupArn"), ("node_role_arn", "nodeRole"), ("subnet_ids", "subnets")])
        .member("remote_access.source_security_group_ids", "sourceSecurityGroups")
        .member("resources.remote_access_security_group_id", "remoteAccessSecurityGroup")
        .derive("launch_template", launch_template)
        .local(&["force_update_version"])
}

pub fn lookup() -> Definition {
    let rules =
        Rules::default().check("cluster_name", checks::not_zero).check("node_group_name", checks::not_zero);
    define().as_data_source().planned_by(rules)
}

pub fn plural() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("cluster_name", checks::not_zero))
        .search_all(call("ListNodegroups").at("nodegroups"))
        .collects("names", "")
        .derive("id", |cx| cx.get("cluster_name").clone())
}

/// AWS returns both a template's id and its name, and takes only one.
fn version_input(cx: &Context, input: &mut Json) {
    input["force"] = cx.get("force_update_version").is_true().into();
    edit_each(input, "launchTemplate", &mut |template| {
        if template["id"].is_string() {
            template["name"] = Json::Null;
        }
    });
}

fn settings_input(cx: &Context, input: &mut Json) {
    // Each of these is replaced whole, and AWS refuses a limit of 0.
    for member in ["nodeRepairConfig", "updateConfig"] {
        if let Some(Json::Object(settings)) = input.get_mut(member) {
            settings.retain(|_, value| *value != 0 && *value != "");
        }
    }
    let (old, new) = (cx.prior.get("labels"), cx.get("labels"));
    let added: Json = new
        .entries()
        .iter()
        .filter(|(key, value)| old.get(key) != *value)
        .map(|(key, value)| (key, value.to_json()))
        .collect();
    let removed: Json = old.entries().keys().filter(|key| new.get(key).is_null()).cloned().collect();
    put_changes(input, "labels", [("addOrUpdateLabels", added), ("removeLabels", removed)]);

    let (old, new) = (taints(cx.prior.get("taint")), taints(cx.get("taint")));
    let is_kept =
        |old: &Json| new.iter().any(|new| new["key"] == old["key"] && new["effect"] == old["effect"]);
    let added = new.iter().filter(|taint| !old.contains(taint)).cloned().collect();
    let removed = old.iter().filter(|taint| !is_kept(taint)).cloned().collect();
    put_changes(input, "taints", [("addOrUpdateTaints", added), ("removeTaints", removed)]);
}

fn taints(set: &Value) -> Vec<Json> {
    let taint = |it: &Value| {
        let [key, value, effect] = ["key", "value", "effect"].map(|name| it.get(name).text());
        json!({"key": key, "value": value, "effect": effect})
    };
    set.items().iter().map(taint).collect()
}

fn put_changes(input: &mut Json, member: &str, changes: [(&str, Json); 2]) {
    for (kind, items) in changes.into_iter().filter(|(_, items)| Value::from(items).is_set()) {
        input[member][kind] = items;
    }
}

/// AWS gives the number that `$Latest` or `$Default` stood for. Only a refresh stores it, as with the peer.
fn launch_template(cx: &Context) -> Value {
    let (written, mut template) =
        (cx.config.at("launch_template.version"), cx.get("launch_template").first().clone());
    if template.is_null() || !written.text().starts_with('$') {
        return cx.get("launch_template").clone();
    }
    template.insert("version", written);
    Value::List(vec![template])
}

fn rules() -> Rules {
    Rules::default()
        .check("cluster_name", super::cluster_name())
        .check("node_role_arn", checks::not_zero)
        .check("launch_template.id", checks::matches(r"^lt-[a-z0-9]{1,252}$", "be a launch template's id"))
        .check("launch_template.name", checks::matches(r"^[\w()./-]{3,125}$", "be a launch template's name"))
}
