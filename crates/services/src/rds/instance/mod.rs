//! `aws_db_instance`.

mod blue_green;
mod create;
mod find;
mod plan;
mod update;

use engine::{Arn, Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::Value as Json;
use tfplugin::Value;

use super::{database, pending};

pub const STATUS: Status = Status {
    at: "DBInstanceStatus",
    // An instance is in use while its storage is optimised, which takes hours. A stopped one stays so.
    ready: &["available", "stopped", "storage-optimization"],
    failed: &[
        "failed",
        "inaccessible-encryption-credentials",
        "incompatible-create",
        "incompatible-network",
        "incompatible-option-group",
        "incompatible-parameters",
        "incompatible-restore",
        "insufficient-capacity",
        "restore-error",
    ],
    gone: &[],
    reason_at: "StatusInfos.Message",
};
const DEFERRABLE: &[(&str, &str)] = &[
    ("allocated_storage", "AllocatedStorage"),
    ("backup_retention_period", "BackupRetentionPeriod"),
    ("ca_cert_identifier", "CACertificateIdentifier"),
    ("db_subnet_group_name", "DBSubnetGroupName"),
    ("dedicated_log_volume", "DedicatedLogVolume"),
    ("iam_database_authentication_enabled", "IAMDatabaseAuthenticationEnabled"),
    ("identifier", "DBInstanceIdentifier"),
    ("instance_class", "DBInstanceClass"),
    ("iops", "Iops"),
    ("license_model", "LicenseModel"),
    ("multi_az", "MultiAZ"),
    ("port", "Port"),
    ("storage_throughput", "StorageThroughput"),
    ("storage_type", "StorageType"),
];

pub fn define() -> Definition {
    let describe = || call("DescribeDBInstances").at("DBInstances");
    let read = describe()
        .via(&[], find::describe)
        .member("id", "DbiResourceId")
        .member("replicate_source_db", "ReadReplicaSourceDBInstanceIdentifier");
    database::define()
        .planned_by(plan::rules())
        .keyed_by(&["identifier"], find::id, find::parse_import)
        .generated_name("identifier", "terraform-")
        .unique(Unique::refused(&["identifier"], "DBInstanceAlreadyExists", describe()))
        .gone_on(&["DBInstanceNotFound"])
        .status(STATUS)
        .with(create::calls)
        .read(read)
        .with(update::calls)
        .before_delete(database::require_final_snapshot_name)
        .delete(
            call("DeleteDBInstance").adjust(&[], database::add_delete_options).via(&[], delete).then_wait(),
        )
        .with(members)
        .unreadable(&["password", "password_wo_version"])
        .derive("endpoint", endpoint)
        .derive("option_group_name", option_group)
        .derive("parameter_group_name", |cx| pending::parameter_group(cx, "parameter_group_name"))
        .derive("replicate_source_db", replication_source)
        .derive_several(&[], |cx| pending::deferred(cx, DEFERRABLE))
        .upgrade(1, find::upgrade_id)
}

fn members(instance: Definition) -> Definition {
    instance
        .member("address", "Endpoint.Address")
        .member("arn", "DBInstanceArn")
        .member("backup_window", "PreferredBackupWindow")
        .member("ca_cert_identifier", "CACertificateIdentifier")
        .member("customer_owned_ip_enabled", "EnableCustomerOwnedIp")
        .member("db_subnet_group_name", "DBSubnetGroup.DBSubnetGroupName")
        .member("domain_auth_secret_arn", "DomainMemberships.AuthSecretArn")
        .member("domain_dns_ips", "DomainMemberships.DnsIps")
        .member("domain_fqdn", "DomainMemberships.FQDN")
        .member("domain_ou", "DomainMemberships.OU")
        .member("hosted_zone_id", "Endpoint.HostedZoneId")
        .member("identifier", "DBInstanceIdentifier")
        .member("instance_class", "DBInstanceClass")
        .convert("latest_restorable_time", Value::to_json, database::to_the_second)
        .member("maintenance_window", "PreferredMaintenanceWindow")
        .member("parameter_group_name", "DBParameterGroupName")
        .member("parameter_group_name", "DBParameterGroups.DBParameterGroupName")
        .member("password", "MasterUserPassword")
        .member("password_wo", "MasterUserPassword")
        .member("port", "DBPortNumber")
        .member("port", "Endpoint.Port")
        .member("replicas", "ReadReplicaDBInstanceIdentifiers")
        .member("resource_id", "DbiResourceId")
        .member("status", "DBInstanceStatus")
        .member("username", "MasterUsername")
}

pub fn endpoint(cx: &Context) -> Value {
    match cx.text("address") {
        "" => Value::Null,
        address => format!("{address}:{}", cx.found.at("Endpoint.Port")).into(),
    }
}

/// Until a change takes effect, AWS lists both the old group and the new.
fn option_group(cx: &Context) -> Value {
    let mut groups = cx.found.all("OptionGroupMemberships");
    groups.sort_by_key(|group| group.text("Status").contains("remov"));
    groups.first().map_or("", |group| group.text("OptionGroupName")).into()
}

/// AWS gives a source in the same region by its name, however it was written.
fn replication_source(cx: &Context) -> Value {
    let (stored, described) = (cx.prior.get("replicate_source_db"), cx.get("replicate_source_db"));
    if name_in(stored.text()) == Some(described.text()) { stored } else { described }.clone()
}

fn name_in(arn: &str) -> Option<&str> {
    Arn::parse(arn)?.resource.strip_prefix("db:")
}

/// AWS deletes by name, which by now may be another instance's.
async fn delete(cx: Context, mut input: Json) -> Result<Json> {
    let reply = find::describe(cx.clone(), Json::Null).await?;
    let instance = reply.at("DBInstances");
    if find::is_resource_id(cx.id()) && instance.text("DbiResourceId") != cx.id() {
        return Err(Error::failed(
            "Another instance now has this identifier, so nothing was deleted. Plan again, with a refresh.",
        ));
    }
    if instance.text("DBInstanceStatus") == "deleting" {
        return Ok(Json::Null);
    }
    input["DBInstanceIdentifier"] = instance["DBInstanceIdentifier"].clone();
    cx.send(&deletion(), input).await
}

fn deletion() -> Call {
    call("DeleteDBInstance")
        .tolerate("InvalidDBInstanceState: is already being deleted")
        .repeat_gives("DBSnapshotAlreadyExists")
        .retry_on("InvalidDBInstanceState", minutes(5))
}
