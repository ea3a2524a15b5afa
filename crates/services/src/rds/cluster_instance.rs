//! `aws_rds_cluster_instance`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use planner::checks::{matches, not_zero};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{checks, instance, modify, pending};

const SETTINGS: &[&str] = &[
    "apply_immediately",
    "auto_minor_version_upgrade",
    "ca_cert_identifier",
    "copy_tags_to_snapshot",
    "db_parameter_group_name",
    "instance_class",
    "monitoring_interval",
    "monitoring_role_arn",
    "performance_insights_enabled",
    "performance_insights_kms_key_id",
    "performance_insights_retention_period",
    "preferred_backup_window",
    "preferred_maintenance_window",
    "promotion_tier",
    "publicly_accessible",
];
const DEFERRABLE: &[(&str, &str)] =
    &[("ca_cert_identifier", "CACertificateIdentifier"), ("instance_class", "DBInstanceClass")];

pub fn define() -> Definition {
    let describe = || call("DescribeDBInstances").at("DBInstances");
    let namesakes = describe().sends(&["identifier"]);
    let create = call("CreateDBInstance")
        .adjust(&[], leave_to_cluster)
        .retry_on("InvalidDBClusterStateFault", minutes(5));
    let settings = call("ModifyDBInstance")
        .sends_changed(SETTINGS)
        .adjust(&[], modify::complete)
        .via(&[], send_settings)
        .then_wait();
    Definition::new(super::service())
        .planned_by(rules())
        .named_by("identifier", "DBInstanceIdentifier")
        .generated_name("identifier", "tf-")
        .located_by("arn")
        .unique(Unique::refused(&["identifier"], "DBInstanceAlreadyExists", namesakes))
        // The cluster holds the data, but serves none of it without an instance.
        .holds_data()
        .gone_on(&["DBInstanceNotFound"])
        .status(instance::STATUS)
        .create(create)
        .read(describe())
        .side_read_with(&["writer"], read_role)
        .in_bulk(Bulk::kept("DescribeDBClusters"))
        .update(settings)
        .delete(call("DeleteDBInstance").via(&[], delete).then_wait())
        .local(&["apply_immediately", "force_destroy"])
        // An instance is upgraded by its cluster.
        .read_only(&["engine_version"])
        .members(&[
            ("arn", "DBInstanceArn"),
            ("ca_cert_identifier", "CACertificateIdentifier"),
            ("cluster_identifier", "DBClusterIdentifier"),
            ("db_parameter_group_name", "DBParameterGroups.DBParameterGroupName"),
            ("db_subnet_group_name", "DBSubnetGroup.DBSubnetGroupName"),
            ("endpoint", "Endpoint.Address"),
            ("instance_class", "DBInstanceClass"),
            ("performance_insights_enabled", "EnablePerformanceInsights"),
            ("port", "Endpoint.Port"),
        ])
        .derive("engine_version_actual", |cx| cx.found.text("EngineVersion").into())
        .derive("engine_version", pending::engine_version)
        .derive("db_parameter_group_name", |cx| pending::parameter_group(cx, "db_parameter_group_name"))
        .derive_several(&[], |cx| pending::deferred(cx, DEFERRABLE))
}

fn rules() -> Rules {
    Rules::default()
        .check("custom_iam_instance_profile", matches("^AWSRDSCustom", "start with AWSRDSCustom"))
        .check("engine", checks::cluster_engine())
        .check("identifier", checks::identifier())
        .check("identifier_prefix", checks::identifier_prefix())
        .check("performance_insights_retention_period", checks::insights_retention)
        .check("performance_insights_retention_period", not_zero)
        .check("preferred_backup_window", checks::backup_window())
        .check("preferred_maintenance_window", checks::maintenance_window())
        .normalise("preferred_maintenance_window", checks::lower_case)
        .ignore_case("db_subnet_group_name")
}

/// A cluster may set these for all of its instances, and AWS then refuses one that turns them off.
fn leave_to_cluster(_: &Context, input: &mut Json) {
    for (member, off) in [("EnablePerformanceInsights", json!(false)), ("MonitoringInterval", json!(0))] {
        if input[member] == off {
            input[member] = Json::Null;
        }
    }
}

async fn read_role(cx: Context) -> Result<Value> {
    if cx.text("cluster_identifier").is_empty() {
        return Err(Error::failed("The instance belongs to no cluster. Use aws_db_instance for it."));
    }
    let reply =
        cx.call("DescribeDBClusters", json!({"DBClusterIdentifier": cx.text("cluster_identifier")})).await?;
    let writes =
        |member: &&Json| member["DBInstanceIdentifier"] == cx.id() && member["IsClusterWriter"] == true;
    Ok(Value::object([("writer", reply.all("DBClusters.DBClusterMembers").iter().any(writes).into())]))
}

async fn send_settings(mut cx: Context, input: Json) -> Result<Json> {
    cx.look().await?;
    if !modify::is_worth_sending(&input, &cx.found) {
        return Ok(Json::Null);
    }
    cx.send(&super::cluster::patiently(call("ModifyDBInstance")).tolerate(modify::NOTHING_TO_DO), input).await
}

async fn delete(cx: Context, mut input: Json) -> Result<Json> {
    // RDS Custom would take a snapshot of the instance, which Aurora does only of the cluster.
    if cx.get("custom_iam_instance_profile").is_set() {
        input["SkipFinalSnapshot"] = true.into();
    }
    let deletion = call("DeleteDBInstance")
        .tolerate("InvalidDBInstanceState: is already being deleted")
        .retry_on("InvalidDBInstanceState", minutes(5))
        .blocked_by("InvalidDBClusterStateFault: Delete the replica cluster before deleting");
    match cx.send(&deletion, input.clone()).await {
        Err(error) if cx.get("force_destroy").is_true() && is_last_of_replica(&error) => {
            promote_cluster(&cx).await?;
            cx.send(&deletion, input).await
        }
        result => result,
    }
}

fn is_last_of_replica(error: &Error) -> bool {
    error
        .refusal()
        .is_some_and(|refusal| refusal.message.contains("last instance of the read replica DB cluster"))
}

async fn promote_cluster(cx: &Context) -> Result<()> {
    let cluster = json!({"DBClusterIdentifier": cx.text("cluster_identifier")});
    cx.call("PromoteReadReplicaDBCluster", cluster.clone()).await?;
    let mut patience = cx.patience("the cluster's promotion");
    loop {
        let reply = cx.call("DescribeDBClusters", cluster.clone()).await?;
        let is_replica = !reply.text("DBClusters.ReplicationSourceIdentifier").is_empty();
        if !is_replica && reply.text("DBClusters.Status") == "available" {
            return Ok(());
        }
        patience.pause().await?;
    }
}
