//! `aws_s3_bucket_metadata_configuration`.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::setting::{self, OWNER};

const WHOLE: &str = "metadata_configuration";
const INVENTORY: &str = "metadata_configuration.inventory_table_configuration";
const JOURNAL: &str = "metadata_configuration.journal_table_configuration";
const JOURNAL_KEY: &str = "metadata_configuration.journal_table_configuration.encryption_configuration";
const TABLES: [&str; 2] = ["InventoryTableConfigurationResult", "JournalTableConfigurationResult"];

pub fn define() -> Definition {
    let get = || {
        call("GetBucketMetadataConfiguration")
            .at("GetBucketMetadataConfigurationResult.MetadataConfigurationResult")
    };
    let update_inventory = call("UpdateBucketMetadataInventoryTableConfiguration");
    let update_journal = call("UpdateBucketMetadataJournalTableConfiguration");
    setting::of_bucket(&["MetadataConfigurationNotFound"])
        .planned_by(setting::rules())
        .keyed_by(&["bucket", OWNER], setting::id, setting::parse_id)
        .unique(Unique::refused(&["bucket"], "MetadataConfigurationAlreadyExists", get()))
        // The journal's history ends with it.
        .holds_data()
        .create(setting::write("CreateBucketMetadataConfiguration"))
        .after_create(&[], wait_for_tables)
        .read(get())
        .update(update_inventory.sends_whole(&[INVENTORY]).inline(WHOLE))
        .update(update_journal.sends_whole(&[JOURNAL]).inline(WHOLE))
        .update_with(&[JOURNAL_KEY], refuse_new_journal_key)
        .update_with(&[INVENTORY], wait_for_tables)
        .delete(call("DeleteBucketMetadataConfiguration"))
        .derive(WHOLE, configuration)
}

/// No call changes it. After an import the state lacks it, and what is configured is taken on trust.
async fn refuse_new_journal_key(cx: Context) -> Result<()> {
    if cx.prior.at(JOURNAL_KEY).is_set() {
        return Err(Error::failed(
            "AWS cannot change how a journal table is encrypted. Replace the configuration.",
        ));
    }
    Ok(())
}

/// An inventory table is in use while it is still being filled.
async fn wait_for_tables(mut cx: Context) -> Result<()> {
    let are_made = |found: &Json| {
        let tables = TABLES.map(|table| &found[table]);
        match tables.iter().find(|table| table["TableStatus"] == "FAILED") {
            Some(table) => {
                Err(Error::failed(format!("A table failed: {}", table.text("Error.ErrorMessage"))))
            }
            None => Ok(tables.iter().all(|table| table["TableStatus"] != "CREATING")),
        }
    };
    cx.wait_until("the tables to be made", are_made).await
}

/// AWS does not return how either table is encrypted.
fn configuration(cx: &Context) -> Value {
    let [inventory, journal] = TABLES.map(|table| &cx.found[table]);
    let (destination, expiration) = (&cx.found["DestinationResult"], &journal["RecordExpiration"]);
    let encryption = |table| {
        cx.prior
            .at(table)
            .first()
            .get("encryption_configuration")
            .items()
            .iter()
            .map(Value::to_json)
            .collect::<Json>()
    };
    json!([{
        "destination": [{
            "table_bucket_arn": destination["TableBucketArn"],
            "table_bucket_type": destination["TableBucketType"],
            "table_namespace": destination["TableNamespace"],
        }],
        "inventory_table_configuration": [{
            "configuration_state": inventory["ConfigurationState"].as_str().unwrap_or("DISABLED"),
            "encryption_configuration": encryption(INVENTORY),
            "table_arn": inventory["TableArn"],
            "table_name": inventory["TableName"],
        }],
        "journal_table_configuration": [{
            "encryption_configuration": encryption(JOURNAL),
            "record_expiration": [{"days": expiration["Days"], "expiration": expiration["Expiration"]}],
            "table_arn": journal["TableArn"],
            "table_name": journal["TableName"],
        }],
    }])
    .into()
}
