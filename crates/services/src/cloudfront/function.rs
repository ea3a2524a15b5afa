//! `aws_cloudfront_function`, and its data source.

use engine::{Call, Context, Definition, Result, Unique, call};
use tfplugin::Value;

use super::wire;
use crate::common::blob;

const MISSING: &str = "NoSuchFunctionExists";
const STORES: &str = "key_value_store_associations";

pub fn define() -> Definition {
    let live = call("DescribeFunction").with("Stage", "LIVE").tolerate(MISSING);
    let update = wire::versioned("UpdateFunction", describe).under("FunctionConfig");
    both()
        .located_by("arn")
        .unique(Unique::refused(&["name"], "FunctionAlreadyExists", describe().sends(&["name"])))
        .holds_no_data()
        .create(wire::write("CreateFunction").under("FunctionConfig"))
        .after_create(&[], publish)
        .read(describe())
        .side_read(call("GetFunction").with("Stage", "DEVELOPMENT").reads(&["code"]))
        .side_read(live.reads(&["live_stage_etag"]).member("live_stage_etag", "ETag"))
        .update(update.sends_whole(&["code", "comment", "runtime", STORES]))
        .update_when(|cx| !cx.creating, publish)
        .after_failed_update(plan_publishing_again)
        .delete(wire::delete("DeleteFunction", describe, "FunctionInUse"))
        .local(&["publish"])
}

pub fn lookup() -> Definition {
    both()
        .as_data_source()
        .search(call("DescribeFunction").under("FunctionSummary.FunctionConfig"))
        .side_read(call("GetFunction").sends(&["stage"]).reads(&["code"]))
        .member("last_modified_time", "FunctionSummary.FunctionMetadata.LastModifiedTime")
}

fn both() -> Definition {
    super::definition()
        .named_by("name", "Name")
        .gone_on(&[MISSING])
        .members(&[
            ("arn", "FunctionSummary.FunctionMetadata.FunctionARN"),
            ("code", "FunctionCode"),
            ("status", "FunctionSummary.Status"),
            (STORES, "KeyValueStoreAssociations.Items.KeyValueStoreARN"),
        ])
        .with(|it| blob::text(it, "code"))
}

fn describe() -> Call {
    call("DescribeFunction").with("Stage", "DEVELOPMENT").under("FunctionSummary.FunctionConfig")
}

async fn publish(cx: Context) -> Result<()> {
    if cx.get("publish").is_true() {
        cx.run(&wire::versioned("PublishFunction", describe)).await?;
    }
    Ok(())
}

/// A read sees the code that is in development, and so would not show that the live code is the old one.
pub fn plan_publishing_again(_: &Context, state: &mut Value) {
    state.insert("publish", false);
}
