//! `aws_rds_cluster`.

mod create;
mod plan;
mod update;

use engine::{Context, Definition, JsonExt, Status, Unique, call, minutes};
use tfplugin::Value;

use super::{database, pending};
pub use update::patiently;

const STATUS: Status = Status {
    at: "Status",
    ready: &["available", "stopped", "storage-optimization"],
    failed: &["cloning-failed", "failed", "inaccessible-encryption-credentials", "migration-failed"],
    gone: &[],
    reason_at: "StatusInfos.Message",
};
const DEFERRABLE: &[(&str, &str)] = &[
    ("allocated_storage", "AllocatedStorage"),
    ("backup_retention_period", "BackupRetentionPeriod"),
    ("iam_database_authentication_enabled", "IAMDatabaseAuthenticationEnabled"),
    ("iops", "Iops"),
    ("storage_type", "StorageType"),
];

pub fn define() -> Definition {
    let describe = || call("DescribeDBClusters").at("DBClusters");
    let namesakes = describe().sends(&["cluster_identifier"]);
    let delete = call("DeleteDBCluster")
        .adjust(&[], database::add_delete_options)
        .tolerate("InvalidDBClusterStateFault: is already being deleted")
        .repeat_gives("DBClusterSnapshotAlreadyExistsFault")
        .retry_on("InvalidDBClusterStateFault", minutes(5))
        .then_wait();
    database::define()
        .planned_by(plan::rules())
        .named_by("cluster_identifier", "DBClusterIdentifier")
        .generated_name("cluster_identifier", "tf-")
        .unique(Unique::refused(&["cluster_identifier"], "DBClusterAlreadyExistsFault", namesakes))
        .gone_on(&["DBClusterNotFoundFault"])
        .status(STATUS)
        .with(create::calls)
        .read(describe().member("iam_roles", "AssociatedRoles.RoleArn"))
        .with(update::calls)
        .before_delete(database::require_final_snapshot_name)
        .before_delete(update::leave_global_cluster)
        .delete(delete)
        .with(members)
        .read_only(&["cluster_members"])
        // Only to match the peer, which reads neither.
        .unreadable(&["enable_global_write_forwarding", "enable_local_write_forwarding"])
        .unreadable(&["master_password", "master_password_wo_version", "restore_to_point_in_time"])
        // Only GovCloud and China need a request that is signed for the source's region.
        .local(&["source_region"])
        .derive("database_name", |cx| unless_omitted(cx, "database_name"))
        .derive("storage_type", storage_type)
        .derive_several(&[], |cx| pending::deferred(cx, DEFERRABLE))
        .derive("db_cluster_parameter_group_name", |cx| {
            pending::parameter_group(cx, "db_cluster_parameter_group_name")
        })
}

fn members(cluster: Definition) -> Definition {
    cluster
        .member("arn", "DBClusterArn")
        .member("ca_certificate_identifier", "CertificateDetails.CAIdentifier")
        .member("ca_certificate_valid_till", "CertificateDetails.ValidTill")
        .convert("ca_certificate_valid_till", Value::to_json, database::to_the_second)
        .member("cluster_members", "DBClusterMembers.DBInstanceIdentifier")
        .member("cluster_resource_id", "DbClusterResourceId")
        .member("db_cluster_parameter_group_name", "DBClusterParameterGroup")
        .member("db_subnet_group_name", "DBSubnetGroup")
        .member("enable_http_endpoint", "HttpEndpointEnabled")
        .member("master_password", "MasterUserPassword")
        .member("master_password_wo", "MasterUserPassword")
        .member("scaling_configuration", "ScalingConfigurationInfo")
}

/// AWS does not always name the database of a restored cluster, and another name would replace it.
fn unless_omitted(cx: &Context, attribute: &str) -> Value {
    if cx.get(attribute).is_set() { cx.get(attribute) } else { cx.prior.get(attribute) }.clone()
}

/// AWS leaves out Aurora's standard storage.
fn storage_type(cx: &Context) -> Value {
    match (cx.found.text("StorageType"), cx.prior.get("storage_type").text()) {
        ("", "aurora") => "aurora".into(),
        (described, _) => described.into(),
    }
}
