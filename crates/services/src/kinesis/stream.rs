//! `aws_kinesis_stream`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Status, Tagging, Unique, call, ids};
use jiff::Timestamp;
use planner::checks::invalid;
use planner::{Draft, Rules, When, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const NAME: &[&str] = &["name"];
const METRICS: &str = "shard_level_metrics";
const FORCE: &str = "enforce_consumer_deletion";
const ON_DEMAND: When = is("stream_mode_details.stream_mode", &["ON_DEMAND"]);

pub fn define() -> Definition {
    let describe = || call("DescribeStreamSummary").at("StreamDescriptionSummary");
    let tagging = Tagging {
        add: call("AddTagsToStream"),
        remove: call("RemoveTagsFromStream"),
        list: Some(call("ListTagsForStream").with("Limit", 50).at("Tags")),
    };
    let resize = call("UpdateShardCount").with("ScalingType", "UNIFORM_SCALING");
    let delete = call("DeleteStream")
        .adjust(&[], |cx, input| input["EnforceConsumerDeletion"] = cx.get(FORCE).is_true().into());
    super::definition(tagging)
        .planned_by(Rules::default().ignore_case("encryption_type").rule(check_shards))
        .keyed_by(NAME, ids::held_or("name"), ids::split(NAME, "/"))
        .unique(Unique::refused(NAME, super::EXISTS, describe()))
        .holds_data()
        .status(Status { at: "StreamStatus", ready: &["ACTIVE"], ..Status::default() })
        .create(call("CreateStream"))
        .after_create(&["retention_period"], retain)
        .read(describe())
        .update_with(&["stream_mode_details"], switch_mode)
        .update(resize.sends(&["shard_count"]).when(ON_DEMAND.not()).via(&[], resize_if_needed).then_wait())
        .update_with(&["retention_period"], retain)
        .update_with(&[METRICS], monitor)
        .update_with(&["encryption_type", "kms_key_id"], encrypt)
        .update_with(&["max_record_size_in_kib"], limit_records)
        .delete(delete.then_wait())
        .members(&[
            ("name", "StreamName"),
            ("kms_key_id", "KeyId"),
            ("retention_period", "RetentionPeriodHours"),
            ("shard_count", "ShardCount"),
            ("shard_count", "TargetShardCount"),
            (METRICS, "EnhancedMonitoring.ShardLevelMetrics"),
        ])
        .derive_several(&["id", "arn", "shard_count", "encryption_type"], read_the_rest)
        .read_only(&["arn"])
        .local(&[FORCE])
        .upgrade(0, |state| state.insert(FORCE, false))
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .member("status", "StreamStatus")
        .side_read_with(&["open_shards", "closed_shards"], shards)
        .derive("creation_timestamp", |cx| {
            cx.found.text("StreamCreationTimestamp").parse().ok().map(Timestamp::as_second).into()
        })
}

fn check_shards(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let count = draft.get("shard_count");
    match ON_DEMAND.holds(draft.planned()) {
        true if count.int() > 0 => Err(invalid("shard_count", "A stream on demand takes no shard_count.")),
        false
            if count.int() < 1
                && !count.is_unknown()
                && draft.config.get("stream_mode_details").is_wholly_known() =>
        {
            Err(invalid("shard_count", "A provisioned stream needs a shard_count of at least 1."))
        }
        _ => Ok(()),
    }
}

fn read_the_rest(cx: &Context) -> Value {
    let stream = &cx.found;
    let shards = if ON_DEMAND.holds(&cx.object) { &json!(0) } else { &stream["OpenShardCount"] };
    let encryption = stream["EncryptionType"].as_str().unwrap_or("NONE");
    let arn = &stream["StreamARN"];
    json!({"id": arn, "arn": arn, "shard_count": shards, "encryption_type": encryption}).into()
}

/// A stream that was on demand keeps its shards, and AWS refuses the count that it already has.
async fn resize_if_needed(mut cx: Context, input: Json) -> Result<Json> {
    cx.look().await?;
    if cx.found["OpenShardCount"] == input["TargetShardCount"] {
        return Ok(Json::Null);
    }
    cx.call("UpdateShardCount", input).await
}

async fn change(cx: &mut Context, operation: &'static str, mut input: Json) -> Result<()> {
    input["StreamARN"] = cx.found["StreamARN"].as_str().unwrap_or(cx.prior.get("arn").text()).into();
    cx.call(operation, input).await?;
    cx.wait_until_ready().await
}

async fn switch_mode(mut cx: Context) -> Result<()> {
    let input = json!({"StreamModeDetails": {"StreamMode": cx.text("stream_mode_details.stream_mode")}});
    change(&mut cx, "UpdateStreamMode", input).await
}

async fn limit_records(mut cx: Context) -> Result<()> {
    let input = json!({"MaxRecordSizeInKiB": cx.get("max_record_size_in_kib").int()});
    change(&mut cx, "UpdateMaxRecordSize", input).await
}

async fn retain(mut cx: Context) -> Result<()> {
    let hours = cx.get("retention_period").int();
    let is_longer = hours > cx.prior.get("retention_period").int();
    let operation = if is_longer { "IncreaseStreamRetentionPeriod" } else { "DecreaseStreamRetentionPeriod" };
    change(&mut cx, operation, json!({"RetentionPeriodHours": hours})).await
}

async fn monitor(mut cx: Context) -> Result<()> {
    let texts = |metrics: Vec<&Value>| metrics.into_iter().map(Value::to_json).collect::<Vec<_>>();
    let (removed, added) = (texts(cx.removed(METRICS)), texts(cx.added(METRICS)));
    for (operation, metrics) in [("DisableEnhancedMonitoring", removed), ("EnableEnhancedMonitoring", added)]
    {
        if !metrics.is_empty() {
            change(&mut cx, operation, json!({"ShardLevelMetrics": metrics})).await?;
        }
    }
    Ok(())
}

async fn encrypt(mut cx: Context) -> Result<()> {
    let uses_key = |stream: &Value| stream.get("encryption_type").text().eq_ignore_ascii_case("KMS");
    let (operation, stream) = match uses_key(&cx.object) {
        true => ("StartStreamEncryption", &cx.object),
        false if uses_key(&cx.prior) => ("StopStreamEncryption", &cx.prior),
        false => return Ok(()),
    };
    let input = json!({"EncryptionType": "KMS", "KeyId": stream.get("kms_key_id").text()});
    change(&mut cx, operation, input).await
}

/// AWS refuses the stream's name beside a token, so the pages are followed by hand.
async fn shards(cx: Context) -> Result<Value> {
    let (mut open, mut closed) = (Vec::new(), Vec::new());
    let mut input = json!({"StreamName": cx.text("name")});
    loop {
        let page = cx.send(&call("ListShards").one_page(), input).await?;
        for shard in page.all("Shards") {
            let is_open = shard.at("SequenceNumberRange.EndingSequenceNumber").is_null();
            if is_open { &mut open } else { &mut closed }.push(shard["ShardId"].clone());
        }
        match page.text("NextToken") {
            "" => return Ok(json!({"open_shards": open, "closed_shards": closed}).into()),
            token => input = json!({"NextToken": token}),
        }
    }
}
