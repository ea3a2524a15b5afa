//! `aws_cloudtrail`.

use engine::{Arn, Call, Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const LOG_GROUP: &[&str] = &["cloud_watch_logs_group_arn", "cloud_watch_logs_role_arn"];
const SETTINGS: &[&str] = &[
    "enable_log_file_validation",
    "include_global_service_events",
    "is_multi_region_trail",
    "is_organization_trail",
    "kms_key_id",
    "s3_bucket_name",
    "s3_key_prefix",
    "sns_topic_name",
];
const SELECTORS: &[&str] = &["advanced_event_selector", "event_selector"];

pub fn define() -> Definition {
    let describe = || call("DescribeTrails").at("trailList");
    let namesake = describe().sends(&["name"]).member("name", "trailNameList");
    let get = |operation, flag| unless_default(by_arn(operation, "TrailName"), operation, flag);
    Definition::new(super::service())
        .identified_by("TrailARN")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "TrailAlreadyExistsException", namesake.keeping(is_from_here)))
        .holds_no_data()
        .gone_on(&["TrailNotFoundException"])
        .create(call("CreateTrail"))
        .read(describe().member("id", "trailNameList"))
        .side_read(by_arn("GetTrailStatus", "Name").reads(&["enable_logging"]))
        .side_read(get("GetEventSelectors", "HasCustomEventSelectors").reads(SELECTORS))
        .side_read(get("GetInsightSelectors", "HasInsightSelectors").reads(&["insight_selector"]))
        .update(by_arn("UpdateTrail", "Name").sends_changed(SETTINGS))
        .update(by_arn("UpdateTrail", "Name").sends(LOG_GROUP))
        .update(by_arn("PutEventSelectors", "TrailName").sends_whole(SELECTORS).adjust(&[], or_default))
        .update(by_arn("PutInsightSelectors", "TrailName").sends(&["insight_selector"]))
        // Last, so that a new trail never logs events that its selectors leave out.
        .update_with(&["enable_logging"], switch_logging)
        .delete(by_arn("DeleteTrail", "Name"))
        .members(&[
            ("arn", "TrailARN"),
            ("cloud_watch_logs_group_arn", "CloudWatchLogsLogGroupArn"),
            ("enable_log_file_validation", "EnableLogFileValidation"),
            ("enable_log_file_validation", "LogFileValidationEnabled"),
            ("enable_logging", "IsLogging"),
        ])
        .derive("sns_topic_name", topic)
        .derive("event_selector", written_selectors)
        .upgrade(0, |state| state.insert("id", state.get("arn").clone()))
}

fn by_arn(operation: &'static str, member: &'static str) -> Call {
    call(operation).member("id", member)
}

/// The selectors are read only if the trail's `flag` says that it has any.
fn unless_default(read: Call, operation: &'static str, flag: &'static str) -> Call {
    read.via(&[], move |cx, input| async move {
        if cx.found[flag] == true { cx.call(operation, input).await } else { Ok(json!({})) }
    })
}

/// A trail for all regions shows in each of them.
fn is_from_here(cx: &Context, trail: &Json) -> bool {
    trail["HomeRegion"] == *cx.region
}

/// A trail always has a selector, so none is said by the one that a new trail has.
fn or_default(_: &Context, input: &mut Json) {
    if input["EventSelectors"].is_null() && input["AdvancedEventSelectors"].is_null() {
        input["EventSelectors"] = json!([{"ReadWriteType": "All", "IncludeManagementEvents": true}]);
    }
}

/// AWS does not tell the default selector from none, so the state keeps whichever of them it held.
fn written_selectors(cx: &Context) -> Value {
    let is_default = |selector: &Value| {
        selector.get("read_write_type").text() == "All"
            && selector.get("include_management_events").is_true()
            && selector.get("data_resource").is_zero()
            && selector.get("exclude_management_event_sources").is_zero()
    };
    let says_nothing =
        |selectors: &Value| selectors.items().len() < 2 && selectors.items().iter().all(is_default);
    let (held, earlier) = (cx.get("event_selector"), cx.prior.get("event_selector"));
    match says_nothing(held) && cx.get("advanced_event_selector").is_zero() {
        true if says_nothing(earlier) => earlier.items().iter().cloned().collect(),
        true => Value::List(Vec::new()),
        false => held.clone(),
    }
}

/// A topic in another region can be named only by its ARN, and one in this region may be.
fn topic(cx: &Context) -> Value {
    let text = cx.found.text("SnsTopicARN");
    match Arn::parse(text) {
        Some(arn) if arn.region != &*cx.region || cx.prior.get("sns_topic_name").text() == text => {
            text.into()
        }
        Some(arn) => arn.resource.into(),
        None => cx.get("sns_topic_name").clone(),
    }
}

async fn switch_logging(cx: Context) -> Result<()> {
    let operation = if cx.get("enable_logging").is_true() { "StartLogging" } else { "StopLogging" };
    cx.run(&by_arn(operation, "Name")).await.map(drop)
}
