//! The actions that tend an object: clear a cache, back a table up, stop an instance.

use engine::{Context, Definition, Error, JsonExt, Result, call, minutes};
use planner::Rules;
use planner::checks::{between, matches};
use serde_json::json;

use super::{SECOND, allow_timeout, of_service};
use crate::common::input::fill_in;

pub fn invalidate() -> Definition {
    let create = call("CreateInvalidation").adjust(&["caller_reference", "paths"], |cx, input| {
        let paths = json!({"Quantity": cx.get("paths").items().len(), "Items": cx.get("paths").to_json()});
        let reference =
            cx.get("caller_reference").to_json().as_str().map_or_else(engine::token, str::to_owned);
        input["InvalidationBatch"] = json!({"CallerReference": reference, "Paths": paths});
    });
    let rules = Rules::default()
        .check("paths", matches(r"^[/*]", "start with a slash, or be *"))
        .check("timeout", between(60..=3600));
    of_service("cloudfront").planned_by(rules).performs(create, follow_invalidation).local(&["timeout"])
}

async fn follow_invalidation(mut cx: Context) -> Result<String> {
    allow_timeout(&mut cx, SECOND, 900);
    let id = cx.created.text("Invalidation.Id");
    cx.wait_for("InvalidationCompleted", json!({"DistributionId": cx.text("distribution_id"), "Id": id}))
        .await?;
    Ok(format!("The invalidation {id} is complete."))
}

pub fn back_up() -> Definition {
    let create = call("CreateBackup")
        .retry_on("ContinuousBackupsUnavailableException", minutes(5))
        .retry_on("TableInUseException", minutes(5))
        .adjust(&[], |cx, input| {
            let table = cx.text("table_name").rsplit('/').next().unwrap_or_default();
            let name = engine::unique_id(&format!("{table:.200}-backup-"));
            fill_in(input, "", "BackupName", name.into());
        });
    let is_name = matches(r"^[\w.-]{3,255}$", "be 3 to 255 letters, digits and . _ -");
    of_service("dynamodb")
        .planned_by(Rules::default().check("backup_name", is_name))
        .performs(create, follow_backup)
        .local(&["timeout"])
}

async fn follow_backup(mut cx: Context) -> Result<String> {
    allow_timeout(&mut cx, minutes(1), 10);
    let arn = cx.created.text("BackupDetails.BackupArn");
    let mut patience = cx.patience(format!("the backup {arn}"));
    let describe = call("DescribeBackup").retry_on("BackupNotFoundException", minutes(1));
    loop {
        match cx
            .send(&describe, json!({"BackupArn": arn}))
            .await?
            .text("BackupDescription.BackupDetails.BackupStatus")
        {
            "AVAILABLE" => return Ok(format!("The backup {arn} is available.")),
            "DELETED" => return Err(Error::Failed(format!("The backup {arn} was deleted."))),
            _ => patience.pause().await?,
        }
    }
}

pub fn stop_instance() -> Definition {
    let rules = Rules::default()
        .check("instance_id", matches(r"^i-[0-9a-f]{8,17}$", "be an instance's id"))
        .check("timeout", between(30..=3600));
    of_service("ec2").planned_by(rules).performs(call("StopInstances"), follow_stop).local(&["timeout"])
}

async fn follow_stop(mut cx: Context) -> Result<String> {
    allow_timeout(&mut cx, SECOND, 600);
    cx.wait_for("InstanceStopped", json!({"InstanceIds": [cx.text("instance_id")]})).await?;
    Ok(format!("{} is stopped.", cx.text("instance_id")))
}
