//! `aws_redshift_cluster`, and its data source.

mod plan;
mod update;

use engine::{Context, Definition, JsonExt, Status, Unique, call, minutes};
use planner::is_set;
use serde_json::Value as Json;
use tfplugin::Value;

use crate::rds::database::require_final_snapshot_name;

pub const STATUS: Status = Status {
    at: "ClusterStatus",
    ready: &["available", "paused"],
    failed: &[
        "hardware-failure",
        "incompatible-hsm",
        "incompatible-network",
        "incompatible-parameters",
        "incompatible-restore",
    ],
    gone: &[],
    reason_at: "ModifyStatus",
};
const NAME: &[&str] = &["cluster_identifier"];
const LOGGING: &[&str] =
    &["bucket_name", "enable_logging", "log_destination_type", "log_exports", "s3_key_prefix"];
const DEFERRABLE: [(&str, &str); 2] =
    [("cluster_version", "ClusterVersion"), ("maintenance_track_name", "MaintenanceTrackName")];

pub fn define() -> Definition {
    let create = call("CreateCluster")
        .adjust(&["cluster_type", "number_of_nodes"], add_size)
        .adjust(&[], drop_idle_multi_az);
    let restore = call("RestoreFromClusterSnapshot")
        .when(is_set("snapshot_identifier").or(is_set("snapshot_arn")))
        .adjust(&[], drop_idle_multi_az)
        .adjust(&[], keep_encryption);
    let delete = call("DeleteCluster")
        .adjust(&[], add_final_snapshot)
        .repeat_gives("ClusterSnapshotAlreadyExists")
        .retry_on("InvalidClusterState", minutes(15))
        .then_wait();
    Definition::new(super::service())
        .planned_by(plan::rules())
        .named_by("cluster_identifier", "ClusterIdentifier")
        .located_by("arn")
        .unique(Unique::refused(NAME, "ClusterAlreadyExists", super::clusters().sends(NAME)))
        .holds_data()
        .gone_on(&["ClusterNotFound"])
        .status(STATUS)
        .create(create)
        .or_create(restore)
        .read(super::clusters())
        .with(update::calls)
        .before_delete(require_final_snapshot_name)
        .delete(delete)
        .local(&["apply_immediately", "final_snapshot_identifier", "skip_final_snapshot"])
        // Only to match the peer.
        .imported_with("skip_final_snapshot", true)
        .unreadable(&["manage_master_password", "master_password", "master_password_wo_version"])
        .unreadable(&["owner_account", "snapshot_arn", "snapshot_cluster_identifier", "snapshot_identifier"])
        .unreadable(&["elastic_ip"])
        // Whose snapshot it was matters only to the restore.
        .read_only(&["owner_account"])
        .member("availability_zone_relocation_enabled", "AvailabilityZoneRelocation")
        .member("master_password", "MasterUserPassword")
        .member("master_password_wo", "MasterUserPassword")
        .with(attributes)
        .derive("dns_name", |cx| cx.found.text("Endpoint.Address").into())
        .derive("endpoint", endpoint)
        .derive_several(&[], deferred)
}

pub fn lookup() -> Definition {
    Definition::new(super::service())
        .named_by("cluster_identifier", "ClusterIdentifier")
        .gone_on(&["ClusterNotFound"])
        .search(super::clusters())
        .side_read(call("DescribeLoggingStatus").reads(LOGGING).member("enable_logging", "LoggingEnabled"))
        .member("elastic_ip", "ElasticIpStatus.ElasticIp")
        .member("endpoint", "Endpoint.Address")
        // Only to match the peer, which leaves it unset while logging is off.
        .derive("enable_logging", |cx| cx.get("enable_logging").is_true().then_some(true).into())
        .with(attributes)
}

fn attributes(cluster: Definition) -> Definition {
    cluster
        .members(&[
            ("aqua_configuration_status", "AquaConfiguration.AquaConfigurationStatus"),
            ("cluster_parameter_group_name", "ClusterParameterGroups.ParameterGroupName"),
            ("database_name", "DBName"),
            ("iam_roles", "IamRoles.IamRoleArn"),
            ("port", "Endpoint.Port"),
            ("vpc_security_group_ids", "VpcSecurityGroups.VpcSecurityGroupId"),
        ])
        .derive("arn", |cx| super::arn(cx, "cluster"))
        .derive("availability_zone_relocation_enabled", |cx| {
            ["enabled", "pending_enabling"]
                .contains(&cx.found.text("AvailabilityZoneRelocationStatus"))
                .into()
        })
        .derive("cluster_type", |cx| kind(cx.found["NumberOfNodes"].as_i64().unwrap_or(1)).into())
        .derive("multi_az", |cx| cx.found.text("MultiAZ").eq_ignore_ascii_case("enabled").into())
}

fn kind(nodes: i64) -> &'static str {
    if nodes > 1 { "multi-node" } else { "single-node" }
}

/// The type follows from the number of nodes, which AWS refuses for a single one.
fn add_size(cx: &Context, input: &mut Json) {
    let nodes = cx.get("number_of_nodes").int();
    input["ClusterType"] = kind(nodes).into();
    input["NumberOfNodes"] = Some(nodes).filter(|nodes| *nodes > 1).into();
}

/// It is valid only for some kinds of node, and is off unless it is asked for.
fn drop_idle_multi_az(_: &Context, input: &mut Json) {
    if input["MultiAZ"] == false {
        input["MultiAZ"] = Json::Null;
    }
}

fn is_encrypted(cx: &Context) -> bool {
    cx.text("encrypted") != "false"
}

/// A restore can add encryption, but AWS refuses one that asks to take it away.
fn keep_encryption(cx: &Context, input: &mut Json) {
    input["Encrypted"] = is_encrypted(cx).then_some(true).into();
}

fn add_final_snapshot(cx: &Context, input: &mut Json) {
    let skips = cx.get("skip_final_snapshot").is_true();
    input["SkipFinalClusterSnapshot"] = skips.into();
    if !skips {
        input["FinalClusterSnapshotIdentifier"] = cx.text("final_snapshot_identifier").into();
    }
}

fn endpoint(cx: &Context) -> Value {
    match cx.found.text("Endpoint.Address") {
        "" => Value::Null,
        address => format!("{address}:{}", cx.found.at("Endpoint.Port")).into(),
    }
}

/// A stored value that waits for the maintenance window stays, so that it is not planned again.
fn deferred(cx: &Context) -> Value {
    let is_pending = |(attribute, member): &(&str, &str)| {
        cx.found["PendingModifiedValues"][member] == cx.prior.get(attribute).text()
    };
    let pending = DEFERRABLE.into_iter().filter(is_pending);
    Value::object(pending.map(|(attribute, _)| (attribute, cx.prior.get(attribute).clone())))
}
