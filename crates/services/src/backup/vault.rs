//! `aws_backup_vault`, and its data source.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use planner::checks::{Outcome, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn define() -> Definition {
    let create =
        call("CreateBackupVault").adjust(&[], |cx, input| super::add_tags(cx, input, "BackupVaultTags"));
    Definition::new(super::service())
        .planned_by(Rules::default().check("name", name()))
        .named_by("name", "BackupVaultName")
        .located_by("arn")
        .unique(Unique::refused(
            &["name"],
            "AlreadyExistsException",
            about("DescribeBackupVault").sends(&["name"]),
        ))
        .holds_data()
        .gone_on(&["ResourceNotFoundException"])
        .create(create)
        .read(about("DescribeBackupVault"))
        .before_delete(empty)
        .delete(about("DeleteBackupVault"))
        .local(&["force_destroy"])
        .member("kms_key_arn", "EncryptionKeyArn")
        .member("recovery_points", "NumberOfRecoveryPoints")
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn name() -> impl Fn(&Value) -> Outcome {
    matches("^[0-9A-Za-z_-]*$", "hold only letters, digits, hyphens and underscores")
}

/// A call that gives an empty reply if the vault is gone.
pub fn about(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx, input| unless_gone(cx, operation, input))
}

/// AWS denies a call about a vault that does not exist. Only the list of vaults tells that from a real denial.
async fn unless_gone(cx: Context, operation: &'static str, input: Json) -> Result<Json> {
    let name = input["BackupVaultName"].clone();
    match cx.call(operation, input).await {
        Err(denial) if denial.is_denied() => match cx.call("ListBackupVaults", json!({})).await {
            Ok(reply) if !reply.all("BackupVaultList.BackupVaultName").contains(&&name) => Ok(Json::Null),
            _ => Err(denial),
        },
        result => result,
    }
}

async fn empty(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let delete = call("DeleteRecoveryPoint")
        .tolerate("ResourceNotFoundException")
        .retry_on("InvalidResourceStateException", minutes(2));
    let mut patience = cx.patience("the recovery points to go");
    loop {
        let reply = cx.run(&about("ListRecoveryPointsByBackupVault")).await?;
        let points = reply.all("RecoveryPoints");
        if points.is_empty() {
            return Ok(());
        }
        for point in points.into_iter().filter(|point| point["Status"] != "DELETING") {
            cx.send(
                &delete,
                json!({"BackupVaultName": cx.id(), "RecoveryPointArn": point["RecoveryPointArn"]}),
            )
            .await?;
        }
        patience.pause().await?;
    }
}
