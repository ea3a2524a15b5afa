//! The data source `aws_ami`.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::search;

pub fn define() -> Definition {
    Definition::new(super::service())
        .planned_by(rules())
        .search(call("DescribeImages").at("Images").adjust(&[], ask_by_name))
        .narrow(choose)
        .local(&["allow_unsafe_filter", "most_recent", "name_regex", "uefi_data"])
        .member("id", "ImageId")
        .derive("arn", |cx| cx.arn("ec2", "", &format!("image/{}", cx.id())).into())
        .derive("root_snapshot_id", root_snapshot_id)
        .derive("state_reason", state_reason)
        .derive("block_device_mappings", |cx| {
            cx.found.all("BlockDeviceMappings").into_iter().map(device).collect()
        })
        .side_read_with(&["uefi_data"], uefi_data)
}

/// An owner such as Amazon has a great many images, so AWS is asked only for those whose names start as they must.
fn ask_by_name(cx: &Context, input: &mut Json) {
    let start = search::required_start(cx.text("name_regex"));
    let filters = input.all("Filters");
    if !start.is_empty() && filters.iter().all(|filter| filter["Name"] != "name") {
        let by_name = json!({"Name": "name", "Values": [format!("{start}*")]});
        input["Filters"] = filters.into_iter().cloned().chain([by_name]).collect();
    }
}

fn choose(cx: &Context, images: Vec<Json>) -> Result<Vec<Json>> {
    let mut images = search::by_name_regex(cx, images, "Name")?;
    if !cx.get("most_recent").is_true() {
        return Ok(images);
    }
    let pins_source = |filter: &Value| ["owner-id", "image-id"].contains(&filter.get("name").text());
    let is_pinned = cx.get("owners").is_set() || cx.get("filter").items().iter().any(pins_source);
    if !is_pinned && !cx.get("allow_unsafe_filter").is_true() {
        return Err(Error::failed(
            "With most_recent and no owners, anyone could publish the image that is chosen. Set owners, or filter \
             by owner-id or image-id. To take the risk, set allow_unsafe_filter.",
        ));
    }
    // These dates sort as text. Of equals the first is taken, as with the peer.
    images.sort_by(|left, right| right.text("CreationDate").cmp(left.text("CreationDate")));
    images.truncate(1);
    Ok(images)
}

fn root_snapshot_id(cx: &Context) -> Value {
    let mut devices = cx.found.all("BlockDeviceMappings").into_iter();
    let root = devices.find(|device| device["DeviceName"] == cx.found["RootDeviceName"]);
    root.map_or("", |root| root.text("Ebs.SnapshotId")).into()
}

fn state_reason(cx: &Context) -> Value {
    let part = |member| cx.found["StateReason"][member].as_str().unwrap_or("UNSET");
    json!({"code": part("Code"), "message": part("Message")}).into()
}

fn device(mapping: &Json) -> Value {
    let ebs = mapping.get("Ebs").map(|ebs| {
        let number = |member| ebs[member].as_i64().unwrap_or_default();
        json!({
            "delete_on_termination": ebs["DeleteOnTermination"] == true,
            "encrypted": ebs["Encrypted"] == true,
            "iops": number("Iops"),
            "snapshot_id": ebs.text("SnapshotId"),
            "throughput": number("Throughput"),
            "volume_initialization_rate": number("VolumeInitializationRate"),
            "volume_size": number("VolumeSize"),
            "volume_type": ebs.text("VolumeType"),
        })
    });
    json!({"device_name": mapping["DeviceName"], "virtual_name": mapping["VirtualName"], "ebs": ebs}).into()
}

/// As with the peer, an image whose variable store cannot be read simply has none.
async fn uefi_data(cx: Context) -> Result<Value> {
    match cx.call("GetInstanceUefiData", json!({"InstanceId": cx.id()})).await {
        Ok(reply) => Ok(Value::object([("uefi_data", reply.text("UefiData").into())])),
        Err(error) if error.refusal().is_some() => Ok(Value::Null),
        Err(error) => Err(error),
    }
}

fn rules() -> Rules {
    Rules::default()
        .defaults_to("include_deprecated", false)
        .defaults_to("most_recent", false)
        .check("name_regex", checks::regex)
        .check("owners", checks::not_zero)
}
