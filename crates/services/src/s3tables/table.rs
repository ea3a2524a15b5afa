//! `aws_s3tables_table`.

use engine::{Context, Definition, Result, Unique, call};
use planner::Rules;
use serde_json::json;

use super::TABLE;
use super::maintenance::{Job, Maintenance};

const MAINTENANCE: Maintenance = Maintenance {
    get: "GetTableMaintenanceConfiguration",
    put: "PutTableMaintenanceConfiguration",
    jobs: &[
        Job {
            attribute: "iceberg_compaction",
            member: "icebergCompaction",
            settings: &[("target_file_size_mb", "targetFileSizeMB")],
        },
        Job {
            attribute: "iceberg_snapshot_management",
            member: "icebergSnapshotManagement",
            settings: &[
                ("max_snapshot_age_hours", "maxSnapshotAgeHours"),
                ("min_snapshots_to_keep", "minSnapshotsToKeep"),
            ],
        },
    ],
};

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", super::is_name())
        .check("namespace", super::is_name())
        .replaced_by(&["encryption_configuration"])
        .in_place(&["format", "maintenance_configuration"]);
    super::definition()
        .planned_by(rules)
        .joined_key(TABLE, ";")
        .located_by_shared("table_bucket_arn")
        .unique(Unique::refused(TABLE, super::EXISTS, call("GetTable")))
        .holds_data()
        .create(call("CreateTable"))
        .read(call("GetTable"))
        .side_read(call("GetTableEncryption").reads(&["encryption_configuration"]).tolerate(super::GONE))
        .unchangeable(&["format"])
        .update_with(&["name", "namespace"], rename)
        .with(|table| MAINTENANCE.declare(table))
        .delete(call("DeleteTable"))
        .member("arn", "tableARN")
        .unreadable(&["metadata"])
}

async fn rename(cx: Context) -> Result<()> {
    let mut input = json!({"tableBucketARN": cx.text("table_bucket_arn")});
    for (attribute, new_member) in [("name", "newName"), ("namespace", "newNamespaceName")] {
        input[attribute] = cx.prior.get(attribute).to_json();
        if cx.changed(attribute) {
            input[new_member] = cx.get(attribute).to_json();
        }
    }
    cx.send(&call("RenameTable").repeat_gives(super::GONE), input).await.map(drop)
}
