//! Settings of a file system: `aws_efs_backup_policy`, `aws_efs_file_system_policy` and
//! `aws_efs_replication_configuration`.

use engine::{Context, Definition, Result, Status, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::NO_FILE_SYSTEM;
use crate::common::{json, policy, time};

const NO_REPLICATION: &str = "ReplicationNotFound";

pub fn backup_policy() -> Definition {
    of_file_system()
        .status(Status { at: "BackupPolicy.Status", ready: &["ENABLED", "DISABLED"], ..Status::default() })
        .put(|| call("PutBackupPolicy").then_wait())
        .read(call("DescribeBackupPolicy"))
        .delete(call("PutBackupPolicy").with("BackupPolicy", json!({"Status": "DISABLED"})))
}

pub fn policy() -> Definition {
    of_file_system()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .put(|| call("PutFileSystemPolicy").retry_on("InvalidPolicyException: invalid Principal", minutes(2)))
        .read(call("DescribeFileSystemPolicy"))
        .delete(call("DeleteFileSystemPolicy"))
        .with(|it| json::document(it, "policy"))
        .unreadable(&["bypass_policy_lockout_safety_check"])
}

fn of_file_system() -> Definition {
    super::definition()
        .named_by("file_system_id", "FileSystemId")
        .unlocated()
        .unique(Unique::Upsert(&["file_system_id"]))
        .gone_on(&[NO_FILE_SYSTEM, "PolicyNotFound"])
}

pub fn replication() -> Definition {
    const SOURCE: &str = "source_file_system_id";
    // A file system's listing also has the replication that it is the destination of.
    let describe = |attribute| {
        call("DescribeReplicationConfigurations")
            .at("Replications")
            .along_with(&[SOURCE])
            .member(attribute, "FileSystemId")
            .keeping(|cx, replication| replication["SourceFileSystemId"] == cx.text(SOURCE))
    };
    super::definition()
        .planned_by(Rules::default().check("destination.region", checks::region))
        .named_by(SOURCE, "SourceFileSystemId")
        .located_by("source_file_system_arn")
        .unique(Unique::refused(&[SOURCE], "ReplicationAlreadyExists", describe(SOURCE)))
        .holds_data()
        .gone_on(&[NO_FILE_SYSTEM, NO_REPLICATION])
        .status(Status {
            at: "Destinations.Status",
            ready: &["ENABLED"],
            failed: &["ERROR", "PAUSED"],
            gone: &[],
            reason_at: "Destinations.StatusMessage",
        })
        .create(call("CreateReplicationConfiguration"))
        .read(describe(SOURCE))
        .delete(call("DeleteReplicationConfiguration").via(&[], delete_at_destination).then_wait())
        .convert("creation_time", Value::to_json, time::as_go_prints_it)
        .unreadable(&["destination.availability_zone_name", "destination.kms_key_id"])
}

/// Asked there, AWS deletes both ends. The source is asked only if the destination has lost its end.
async fn delete_at_destination(cx: Context, input: Json) -> Result<Json> {
    let mut destination = cx.clone();
    if cx.get("destination.region").is_set() {
        destination.region = cx.text("destination.region").into();
    }
    match destination.call("DeleteReplicationConfiguration", input.clone()).await {
        Err(error) if error.has_code(NO_FILE_SYSTEM) || error.has_code(NO_REPLICATION) => {
            cx.call("DeleteReplicationConfiguration", input).await
        }
        deleted => deleted,
    }
}
