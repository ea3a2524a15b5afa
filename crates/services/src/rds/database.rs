//! What clusters and instances have in common.

use engine::{Call, Context, Definition, Error, JsonExt, Result};
use jiff::Timestamp;
use serde_json::Value as Json;
use tfplugin::Value;

use super::pending;

const DELETE_OPTIONS: &[&str] =
    &["delete_automated_backups", "final_snapshot_identifier", "skip_final_snapshot"];

pub fn define() -> Definition {
    Definition::new(super::service())
        .located_by("arn")
        .holds_data()
        .local(&["allow_major_version_upgrade", "apply_immediately"])
        .local(DELETE_OPTIONS)
        // Only to match the peer.
        .imported_with("skip_final_snapshot", true)
        .imported_with("delete_automated_backups", true)
        .upgrade(0, |state| state.insert("delete_automated_backups", true))
        .unreadable(&["manage_master_user_password", "master_user_secret_kms_key_id"])
        .unreadable(&["s3_import", "snapshot_identifier"])
        .member("domain", "DomainMemberships.Domain")
        .member("domain_iam_role_name", "DomainMemberships.IAMRoleName")
        .member("enabled_cloudwatch_logs_exports", "EnableCloudwatchLogsExports")
        .member("iam_database_authentication_enabled", "EnableIAMDatabaseAuthentication")
        .member("performance_insights_enabled", "EnablePerformanceInsights")
        .member("vpc_security_group_ids", "VpcSecurityGroups.VpcSecurityGroupId")
        .derive("engine_version_actual", |cx| cx.found.text("EngineVersion").into())
        .derive("engine_version", pending::engine_version)
}

pub fn from_s3(restore: Call) -> Call {
    restore
        .when(planner::is_set("s3_import"))
        .inline("s3_import")
        .member("s3_import.bucket_name", "S3BucketName")
        .member("s3_import.bucket_prefix", "S3Prefix")
        .member("s3_import.ingestion_role", "S3IngestionRoleArn")
}

pub fn add_delete_options(cx: &Context, input: &mut Json) {
    let skips_snapshot = cx.get("skip_final_snapshot").is_true();
    input["SkipFinalSnapshot"] = skips_snapshot.into();
    input["DeleteAutomatedBackups"] = cx.get("delete_automated_backups").is_true().into();
    if !skips_snapshot {
        input["FinalDBSnapshotIdentifier"] = cx.text("final_snapshot_identifier").into();
    }
}

/// Comes before every other step of a delete.
pub async fn require_final_snapshot_name(cx: Context) -> Result<()> {
    if cx.get("skip_final_snapshot").is_true() || cx.get("final_snapshot_identifier").is_set() {
        return Ok(());
    }
    Err(Error::failed(
        "final_snapshot_identifier is required when skip_final_snapshot is false. Set one of the two and \
         apply that, since a delete sees only the state.",
    ))
}

pub fn to_the_second(time: &Json) -> Value {
    let time = time.as_str().and_then(|text| text.parse::<Timestamp>().ok());
    time.map(|time| time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()).into()
}

/// A state from before `skip_destroy`, like an import, gains its default.
pub fn may_skip_destroy(group: Definition) -> Definition {
    group.local(&["skip_destroy"]).derive("skip_destroy", |cx| cx.get("skip_destroy").is_true().into())
}
