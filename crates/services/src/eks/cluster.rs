//! `aws_eks_cluster`.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::updates::awaited;

const LOG_TYPES: [&str; 5] = ["api", "audit", "authenticator", "controllerManager", "scheduler"];
const CREATOR_IS_ADMIN: &str = "access_config.bootstrap_cluster_creator_admin_permissions";
/// AWS turns Auto Mode's three parts on or off only together.
const AUTO_MODE: &[&str] =
    &["compute_config", "kubernetes_network_config.elastic_load_balancing", "storage_config"];
const SWITCHES: [&str; 3] = [
    "compute_config.enabled",
    "kubernetes_network_config.elastic_load_balancing.enabled",
    "storage_config.block_storage.enabled",
];
/// AWS takes one kind of change in a call.
const UPDATES: &[&[&str]] = &[
    &["access_config.authentication_mode"],
    &["control_plane_scaling_config"],
    &["deletion_protection"],
    &["enabled_cluster_log_types"],
    &["remote_network_config"],
    &["upgrade_policy"],
    &[
        "vpc_config.endpoint_private_access",
        "vpc_config.endpoint_public_access",
        "vpc_config.public_access_cidrs",
    ],
    &["vpc_config.security_group_ids", "vpc_config.subnet_ids"],
    &["zonal_shift_config"],
];

pub fn define() -> Definition {
    let describe = || call("DescribeCluster").at("cluster");
    let version = awaited("UpdateClusterVersion").sends(&["version"]).along_with(&["force_update_version"]);
    let encryption =
        awaited("AssociateEncryptionConfig").sends(&["encryption_config"]).member("id", "clusterName");
    let cluster = Definition::new(super::service())
        .planned_by(rules())
        .named_by("name", "name")
        .located_by("arn")
        .unique(Unique::refused(
            &["name"],
            "ResourceInUseException: already exists",
            describe().sends(&["name"]),
        ))
        .holds_data()
        .gone_on(super::NOT_FOUND)
        .status(super::STATUS)
        .create(call("CreateCluster").adjust(&[], always_set_logging))
        .read(describe())
        .listed_by(call("ListClusters").at("clusters"))
        .delete(
            call("DeleteCluster").retry_on("ResourceInUseException: in progress", minutes(60)).then_wait(),
        )
        .upgrade(0, |state| state.insert("bootstrap_self_managed_addons", true))
        .member("vpc_config", "resourcesVpcConfig")
        .member("force_update_version", "force")
        .member("enabled_cluster_log_types", "logging")
        .convert("enabled_cluster_log_types", logging, enabled_log_types)
        .derive("cluster_id", |cx| cx.found.text("id").into())
        .unreadable(&["bootstrap_self_managed_addons", "force_update_version", CREATOR_IS_ADMIN])
        .imported_with("bootstrap_self_managed_addons", true)
        .derive("access_config", access_config)
        .read_only(&["force_update_version"])
        .update_with(&["outpost_config"], refuse_to_move)
        .update(version)
        .update(encryption)
        .update(configure(AUTO_MODE).adjust(&[], switch_all_of_auto_mode));
    UPDATES.iter().fold(cluster, |cluster, paths| cluster.update(configure(paths)))
}

pub fn lookup() -> Definition {
    let name = Rules::default().check("name", super::cluster_name());
    define().as_data_source().planned_by(name)
}

pub fn plural() -> Definition {
    Definition::new(super::service()).search_all(call("ListClusters").at("clusters")).collects("names", "")
}

/// Where nothing was said, as in an import or an old state, AWS made the creator an administrator.
fn access_config(cx: &Context) -> Value {
    let mut block = cx.get("access_config").first().clone();
    if block.is_null() || cx.prior.get("access_config").is_set() {
        return cx.get("access_config").clone();
    }
    block.insert("bootstrap_cluster_creator_admin_permissions", true);
    Value::List(vec![block])
}

/// The peer plans this as an update, and then ignores it.
async fn refuse_to_move(_: Context) -> Result<()> {
    Err(Error::failed(
        "AWS cannot change a cluster's outpost_config. Undo the change, or replace the cluster.",
    ))
}

fn configure(paths: &'static [&'static str]) -> Call {
    awaited("UpdateClusterConfig").sends(paths)
}

fn switch_all_of_auto_mode(cx: &Context, input: &mut Json) {
    let [compute, balancing, storage] = SWITCHES.map(|switch| Json::from(cx.get(switch).is_true()));
    input["computeConfig"]["enabled"] = compute;
    input["kubernetesNetworkConfig"]["elasticLoadBalancing"]["enabled"] = balancing;
    input["storageConfig"]["blockStorage"]["enabled"] = storage;
}

/// So that what is logged never rests on AWS's default.
fn always_set_logging(cx: &Context, input: &mut Json) {
    input["logging"] = logging(cx.get("enabled_cluster_log_types"));
}

/// A type that is not listed stays as it was, so the others are turned off by name.
fn logging(enabled: &Value) -> Json {
    let (on, off): (Vec<&str>, Vec<&str>) =
        LOG_TYPES.iter().partition(|it| enabled.items().contains(&(**it).into()));
    json!({"clusterLogging": [{"enabled": true, "types": on}, {"enabled": false, "types": off}]})
}

fn enabled_log_types(logging: &Json) -> Value {
    let enabled = logging.all("clusterLogging").into_iter().filter(|setup| setup["enabled"] == true);
    enabled.flat_map(|setup| setup.all("types")).collect()
}

fn rules() -> Rules {
    Rules::default()
        .check("name", super::cluster_name())
        .check("kubernetes_network_config.service_ipv4_cidr", checks::ipv4_cidr)
        .check("kubernetes_network_config.service_ipv4_cidr", checks::prefix_length(12..=24))
        .check("remote_network_config.remote_node_networks.cidrs", checks::ipv4_cidr)
        .check("remote_network_config.remote_pod_networks.cidrs", checks::ipv4_cidr)
        .check("vpc_config.public_access_cidrs", checks::canonical_cidr)
        .in_place(&["compute_config.enabled"])
        // AWS cannot turn encryption off, or give Auto Mode another role.
        .replace_if("encryption_config", |old, new| old.is_set() && new.is_zero())
        .replace_if("compute_config.node_role_arn", |old, new| old.is_set() && !new.is_zero())
        .rule(check_auto_mode)
}

fn check_auto_mode(draft: &mut Draft) -> Result<(), Diagnostic> {
    let switches = SWITCHES.map(|switch| draft.get(switch));
    let agree = switches.iter().all(|switch| switch.is_true() == switches[0].is_true());
    let is_pending = SWITCHES.iter().any(|switch| draft.config.at(switch).is_unknown());
    let is_changed = draft.is_create() || AUTO_MODE.iter().any(|path| draft.changed(path));
    if agree || is_pending || !is_changed {
        return Ok(());
    }
    let detail = format!("Auto Mode is on or off as a whole, so these must agree: {}.", SWITCHES.join(", "));
    Err(Diagnostic::error("Invalid combination of arguments", detail))
}
