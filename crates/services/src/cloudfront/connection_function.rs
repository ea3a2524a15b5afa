//! `aws_cloudfront_connection_function`.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};

use super::{NO_ENTITY, function, wire};
use crate::common::blob;

const CODE: &str = "connection_function_code";
const CONFIG: &str = "connection_function_config";

pub fn define() -> Definition {
    let is_name = checks::matches(r"^[\w-]{1,64}$", "be up to 64 letters, digits, hyphens and underscores");
    let namesakes = call("ListConnectionFunctions")
        .at("ConnectionFunctions")
        .keeping(|cx, function| function.text("Name") == cx.text("name"));
    let live = call("DescribeConnectionFunction").with("Stage", "LIVE").tolerate(NO_ENTITY);
    super::tagged_by(&["connection_function_arn"])
        .planned_by(Rules::default().check("name", is_name))
        .identified_by("Id")
        .member("id", "Identifier")
        .located_by("connection_function_arn")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", namesakes))
        .holds_no_data()
        .gone_on(&[NO_ENTITY])
        .create(wire::write("CreateConnectionFunction").at("ConnectionFunctionSummary"))
        .after_create(&[], publish)
        .read(describe())
        .side_read(call("GetConnectionFunction").with("Stage", "DEVELOPMENT").reads(&[CODE]))
        .side_read(live.reads(&["live_stage_etag"]).member("live_stage_etag", "ETag"))
        .update(wire::versioned("UpdateConnectionFunction", describe).sends_whole(&[CODE, CONFIG]))
        .update_when(|cx| !cx.creating && [CODE, CONFIG, "publish"].iter().any(|it| cx.changed(it)), publish)
        .after_failed_update(function::plan_publishing_again)
        .delete(wire::delete("DeleteConnectionFunction", describe, "CannotDeleteEntityWhileInUse"))
        .local(&["publish"])
        .imported_with("publish", false)
        .members_in(CONFIG, &[("key_value_store_association", "KeyValueStoreAssociations.Items")])
        .with(|it| blob::text(it, CODE))
}

fn describe() -> Call {
    call("DescribeConnectionFunction").with("Stage", "DEVELOPMENT").under("ConnectionFunctionSummary")
}

async fn publish(cx: Context) -> Result<()> {
    if cx.get("publish").is_true() {
        cx.run(&wire::versioned("PublishConnectionFunction", describe)).await?;
    }
    Ok(())
}
