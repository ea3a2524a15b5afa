//! `aws_s3tables_table_bucket`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use planner::checks::{matches, must};
use serde_json::json;

use super::maintenance::{Job, Maintenance};

const ENCRYPTION: &[&str] = &["encryption_configuration"];
const MAINTENANCE: Maintenance = Maintenance {
    get: "GetTableBucketMaintenanceConfiguration",
    put: "PutTableBucketMaintenanceConfiguration",
    jobs: &[Job {
        attribute: "iceberg_unreferenced_file_removal",
        member: "icebergUnreferencedFileRemoval",
        settings: &[("non_current_days", "nonCurrentDays"), ("unreferenced_days", "unreferencedDays")],
    }],
};

pub fn define() -> Definition {
    let namesakes = call("ListTableBuckets").at("tableBuckets").sends(&["name"]).member("name", "prefix");
    super::definition()
        .planned_by(rules())
        .identified_as("arn", "arn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, namesakes))
        .holds_data()
        .create(call("CreateTableBucket"))
        .read(call("GetTableBucket"))
        .side_read(call("GetTableBucketEncryption").reads(ENCRYPTION).tolerate(super::GONE))
        .update(call("PutTableBucketEncryption").sends_whole(ENCRYPTION))
        .with(|bucket| MAINTENANCE.declare(bucket))
        .before_delete(empty_if_forced)
        .delete(call("DeleteTableBucket"))
        .member("arn", "tableBucketARN")
        .local(&["force_destroy"])
        .derive("force_destroy", |cx| cx.prior.get("force_destroy").is_true().into())
}

fn rules() -> Rules {
    const STARTS: [&str; 3] = ["xn--", "sthree-", "amzn-s3-demo-"];
    const ENDS: [&str; 3] = ["-s3alias", "--ol-s3", "--x-s3"];
    let is_name = matches(
        r"^[0-9a-z][0-9a-z-]*[0-9a-z]$",
        "hold only lower-case letters and digits, and hyphens between",
    );
    let rules = Rules::default().in_place(&["encryption_configuration", "maintenance_configuration"]);
    rules.check("name", is_name).check("name", |name| {
        let name = name.text();
        let is_reserved =
            STARTS.iter().any(|start| name.starts_with(start)) || ENDS.iter().any(|end| name.ends_with(end));
        must(!is_reserved, "not have a start or an end that AWS reserves")
    })
}

async fn empty_if_forced(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let bucket = cx.id();
    for listed in cx.run(&call("ListNamespaces")).await?.all("namespaces") {
        let namespace = json!({"tableBucketARN": bucket, "namespace": listed.text("namespace")});
        for listed in cx.call("ListTables", namespace.clone()).await?.all("tables") {
            let mut table = namespace.clone();
            table["name"] = listed["name"].clone();
            cx.send(&call("DeleteTable").tolerate(super::GONE), table).await?;
        }
        cx.send(&call("DeleteNamespace").tolerate(super::GONE), namespace).await?;
    }
    Ok(())
}
