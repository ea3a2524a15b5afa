//! `aws_kinesis_firehose_delivery_stream`, and its data source.

use engine::{Arn, Context, Definition, Error, JsonExt, Result, Status, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::destinations::{self, BLOCKS};

const NAME: &[&str] = &["name"];
const ENCRYPTION: &str = "server_side_encryption";
const HELD_ENCRYPTION: &str = "DeliveryStreamEncryptionConfiguration";
const STATUS: Status = Status {
    at: "DeliveryStreamStatus",
    ready: &["ACTIVE"],
    failed: &["CREATING_FAILED", "DELETING_FAILED"],
    gone: &[],
    reason_at: "FailureDescription.Details",
};

pub fn define() -> Definition {
    let create = call("CreateDeliveryStream").adjust(&["destination", ENCRYPTION], add_kind_and_key);
    let update = call("UpdateDestination").sends_whole(BLOCKS).via(&[], on_latest_version);
    found_by_name()
        .planned_by(super::plan::rules())
        .located_by("arn")
        .unique(Unique::refused(NAME, "ResourceInUseException", describe()))
        .holds_data()
        .status(STATUS)
        .create(create.adjust(&[], destinations::complete))
        .unchangeable(&["snowflake_configuration.snowflake_vpc_configuration"])
        .update(update.adjust(&[], destinations::complete))
        .update_with(&[ENCRYPTION], encrypt)
        .delete(call("DeleteDeliveryStream").then_wait())
        .members(&[
            ("destination_id", "Destinations.DestinationId"),
            ("kinesis_source_configuration", "KinesisStreamSourceConfiguration"),
            ("kinesis_source_configuration", "Source.KinesisStreamSourceDescription"),
            ("msk_source_configuration", "MSKSourceConfiguration"),
            ("msk_source_configuration", "Source.MSKSourceDescription"),
        ])
        .with(destinations::members)
        .derive(ENCRYPTION, encryption)
        .read_only(&["arn", "destination_id", "version_id"])
        // Version 0 held a destination of a kind that no longer exists.
        .upgrade(0, |_| {})
}

pub fn lookup() -> Definition {
    found_by_name().as_data_source()
}

fn found_by_name() -> Definition {
    Definition::new(super::service())
        .keyed_by(NAME, ids::held_or("name"), parse_arn)
        .gone_on(&["ResourceNotFoundException"])
        .read(describe())
        .members(&[("name", "DeliveryStreamName"), ("arn", "DeliveryStreamARN")])
        .derive("id", |cx| cx.get("arn").clone())
}

fn describe() -> engine::Call {
    call("DescribeDeliveryStream").at("DeliveryStreamDescription")
}

fn parse_arn(arn: &str) -> Result<Value> {
    match Arn::parse(arn).and_then(|arn| arn.resource.strip_prefix("deliverystream/")) {
        Some(name) => Ok(json!({"id": arn, "arn": arn, "name": name}).into()),
        None => Err(Error::Failed(format!("{arn:?} is not a delivery stream's ARN."))),
    }
}

/// The key travels in the create, so that no record is ever held unencrypted.
fn add_kind_and_key(cx: &Context, input: &mut Json) {
    input["DeliveryStreamType"] = match () {
        () if cx.get("kinesis_source_configuration").is_set() => "KinesisStreamAsSource",
        () if cx.get("msk_source_configuration").is_set() => "MSKAsSource",
        () => "DirectPut",
    }
    .into();
    if let Some(key) = key(cx) {
        input["DeliveryStreamEncryptionConfigurationInput"] = key;
    }
}

fn key(cx: &Context) -> Option<Json> {
    let settings = cx.get(ENCRYPTION).first();
    let mut key = json!({"KeyType": settings.get("key_type").text()});
    if settings.get("key_arn").is_set() {
        key["KeyARN"] = settings.get("key_arn").to_json();
    }
    settings.get("enabled").is_true().then_some(key)
}

fn encryption(cx: &Context) -> Value {
    let held = &cx.found[HELD_ENCRYPTION];
    let key_type = held["KeyType"].as_str().unwrap_or("AWS_OWNED_CMK");
    json!([{"enabled": held["Status"] == "ENABLED", "key_arn": held.text("KeyARN"), "key_type": key_type}])
        .into()
}

async fn encrypt(mut cx: Context) -> Result<()> {
    let mut input = json!({"DeliveryStreamName": cx.text("name")});
    let (operation, wanted) = match key(&cx) {
        Some(key) => {
            input["DeliveryStreamEncryptionConfigurationInput"] = key;
            ("StartDeliveryStreamEncryption", "ENABLED")
        }
        None if cx.prior.at("server_side_encryption.enabled").is_true() => {
            ("StopDeliveryStreamEncryption", "DISABLED")
        }
        None => return Ok(()),
    };
    cx.call(operation, input).await?;
    let has_ended = |stream: &Json| match &stream[HELD_ENCRYPTION] {
        held if held.text("Status").ends_with("_FAILED") => {
            let reason = held.text("FailureDescription.Details");
            Err(Error::Failed(format!("The change of encryption failed. AWS's reason: {reason}")))
        }
        held => Ok(held["Status"] == wanted),
    };
    cx.wait_until("the change of encryption", has_ended).await
}

async fn on_latest_version(mut cx: Context, mut input: Json) -> Result<Json> {
    cx.look().await?;
    input["CurrentDeliveryStreamVersionId"] = cx.found["VersionId"].clone();
    input["DestinationId"] = cx.found.at("Destinations.DestinationId").clone();
    cx.call("UpdateDestination", input).await
}
