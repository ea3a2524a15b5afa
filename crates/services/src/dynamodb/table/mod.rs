//! `aws_dynamodb_table`.

mod checks;
mod create;
mod indexes;
mod plan;
mod read;
mod replicas;
mod shapes;
mod update;

use engine::{Context, Definition, Error, Result, Unique, call};
use planner::{When, is, is_set};

use super::{in_turn, within_limits};

const PROVISIONED: When = is("billing_mode", &["PROVISIONED"]);
/// Where a new table's items came from.
const ORIGIN: &[&str] = &[
    "import_table",
    "restore_backup_arn",
    "restore_date_time",
    "restore_source_name",
    "restore_source_table_arn",
    "restore_to_latest_time",
];

pub fn define() -> Definition {
    let describe = || call("DescribeTable").at("Table");
    let restore = |operation| within_limits(call(operation)).member("name", "TargetTableName");
    let to_a_time = restore("RestoreTableToPointInTime")
        .when(is_set("restore_source_name").or(is_set("restore_source_table_arn")))
        .member("restore_source_name", "SourceTableName")
        .member("restore_source_table_arn", "SourceTableArn")
        .member("restore_to_latest_time", "UseLatestRestorableTime");
    let from_backup = restore("RestoreTableFromBackup")
        .when(is_set("restore_backup_arn"))
        .member("restore_backup_arn", "BackupArn");
    let import = within_limits(call("ImportTable")).when(is_set("import_table"));
    Definition::new(super::service())
        .planned_by(plan::rules())
        .named_by("name", "TableName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ResourceInUseException", describe().sends(&["name"])))
        .holds_data()
        .gone_on(&["ResourceNotFoundException"])
        .create(within_limits(call("CreateTable")).adjust(create::DEFINITION, create::define_table))
        .or_create(to_a_time.adjust(create::KEYS, create::override_source))
        .or_create(from_backup.adjust(create::KEYS, create::override_source))
        .or_create(import.adjust(create::IMPORTED, create::define_import))
        .after_create(&[], create::await_table)
        .read(describe().reads(&["arn", "deletion_protection_enabled", "name"]))
        .listed_by(call("ListTables").at("TableNames"))
        // That version differed only in the hashes that a flatmap's indexes are keyed by.
        .upgrade(0, |_| {})
        .before_delete(remove_replicas)
        .delete(in_turn(call("DeleteTable")).then_wait())
        .unreadable(ORIGIN)
        .only_when(PROVISIONED, &["read_capacity", "write_capacity"])
        .only_when(is_set("stream_enabled"), &["stream_view_type"])
        .derive_several(read::DESCRIBED, read::described)
        .side_read_with(&["point_in_time_recovery"], read::recovery)
        .side_read_with(&["replica"], replicas::read)
        .side_read_with(&["server_side_encryption"], read::encryption)
        .side_read_with(&["ttl"], read::time_to_live)
        .with(updates)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    Definition::new(super::service()).search_all(call("ListTables").at("TableNames")).collects("names", "")
}

/// What goes is removed first, so that it needs no capacity. Replicas come last, since they need the stream.
fn updates(table: Definition) -> Definition {
    table
        .update_with(&["deletion_protection_enabled"], update::protection)
        .update_when(|cx| !cx.creating && replicas::have_changed(cx), replicas::remove_unwanted)
        .update_when(|cx| !cx.creating && cx.changed("global_secondary_index"), indexes::remove_unwanted)
        .update_with(&["table_class"], update::class)
        .update_with(&["billing_mode", "read_capacity", "write_capacity"], update::capacity)
        .update_with(&["on_demand_throughput"], update::on_demand_throughput)
        .update_with(&["warm_throughput"], update::warm_throughput)
        .update_with(&["stream_enabled", "stream_view_type"], update::stream)
        .update_with(&["attribute", "global_secondary_index"], indexes::write)
        .update_with(&["server_side_encryption"], update::encryption)
        .update_with(&["ttl"], update::time_to_live)
        .update_with(&["point_in_time_recovery"], update::recovery)
        .update_with(&["global_table_witness", "replica"], replicas::write)
        .update_when(replicas::lack_tags, replicas::propagate_tags)
        // The origin is history: a change that does not replace the table only goes into the state.
        .update_with(ORIGIN, async |_| Ok(()))
}

/// AWS would refuse only the last step of the delete, when the replicas were already lost.
async fn remove_replicas(cx: Context) -> Result<()> {
    if !cx.get("replica").is_set() {
        return Ok(());
    }
    let table = read::describe(&cx).await?;
    if table["DeletionProtectionEnabled"] == true {
        return Err(Error::failed(
            "The table is protected against deletion, so its replicas were kept too. \
             Apply deletion_protection_enabled = false first.",
        ));
    }
    replicas::remove(&cx, &table, cx.get("replica").items().iter().collect()).await
}
