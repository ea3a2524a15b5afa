//! `aws_db_instance_automated_backups_replication`.

use engine::{Arn, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::json;

const SOURCE: &[&str] = &["source_db_instance_arn"];
/// The backups of a replication that was stopped are kept until they expire.
const STATUS: Status = Status {
    at: "Status",
    ready: &["replicating", "Replicating"],
    failed: &[],
    gone: &["retained", "Retained"],
    reason_at: "",
};

pub fn define() -> Definition {
    let describe = || call("DescribeDBInstanceAutomatedBackups").at("DBInstanceAutomatedBackups");
    let namesakes = describe().filter("db-instance-id", "source_db_instance_arn");
    let start = call("StartDBInstanceAutomatedBackupsReplication").at("DBInstanceAutomatedBackup");
    // A region holds one replication of an instance, so the source says which.
    let stop = call("StopDBInstanceAutomatedBackupsReplication")
        .sends(SOURCE)
        .implies(&["id"])
        .tolerate("InvalidDBInstanceState: not replicating to the current region")
        .retry_on("InvalidDBInstanceState", minutes(5));
    Definition::new(super::service())
        .identified_by("DBInstanceAutomatedBackupsArn")
        .located_by("id")
        .unique(Unique::refused(SOURCE, "InvalidDBInstanceState: already", namesakes))
        .holds_data()
        .gone_on(&["DBInstanceAutomatedBackupNotFound", "DBInstanceNotFound"])
        .status(STATUS)
        .create(start)
        .read(describe())
        .delete(stop)
        .after_delete(wait_for_source)
        .unreadable(&["pre_signed_url"])
        .member("retention_period", "BackupRetentionPeriod")
        .member("source_db_instance_arn", "DBInstanceArn")
}

/// The source can be neither deleted nor replicated anew while it lists the replication.
async fn wait_for_source(mut cx: Context) -> Result<()> {
    let source = cx.text("source_db_instance_arn").to_owned();
    let Some(arn) = Arn::parse(&source) else { return Ok(()) };
    cx.region = arn.region.into();
    let describe = call("DescribeDBInstances").tolerate("DBInstanceNotFound");
    let mut patience = cx.patience("the source to stop replicating");
    loop {
        let reply = cx.send(&describe, json!({"DBInstanceIdentifier": source})).await?;
        let listed =
            reply.all("DBInstances.DBInstanceAutomatedBackupsReplications.DBInstanceAutomatedBackupsArn");
        if !listed.contains(&&json!(cx.id())) {
            return Ok(());
        }
        patience.pause().await?;
    }
}
