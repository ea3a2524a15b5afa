//! An instance's block devices, as they are launched and read.

use engine::{Context, Definition, Error, JsonExt, Result, pairs_to_map};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::template;
use crate::ec2::compute::ebs_volume::takes;

pub const BY_HAND: &[&str] =
    &["ebs_block_device", "ephemeral_block_device", "root_block_device", "volume_tags"];

pub fn declare(instance: Definition) -> Definition {
    instance
        .side_read_with(&["ebs_block_device", "root_block_device", "volume_tags"], read)
        .in_bulk(crate::ec2::bulk("DescribeVolumes", "Volumes.VolumeId", "volume-id"))
        .unreadable(&["ephemeral_block_device"])
}

pub async fn add_to_launch(cx: &Context, input: &mut Json) -> Result<()> {
    let mut mappings = Vec::new();
    for device in cx.get("ebs_block_device").items() {
        let name = device.get("device_name").text();
        mappings.push(json!({"DeviceName": name, "Ebs": ebs(device)?}));
    }
    for device in cx.get("ephemeral_block_device").items() {
        mappings.push(ephemeral(device)?);
    }
    if let Some(root) = cx.get("root_block_device").items().first() {
        let name = root_device_name(cx, input).await?;
        mappings.push(json!({"DeviceName": name, "Ebs": ebs(root)?}));
    }
    if !mappings.is_empty() {
        input["BlockDeviceMappings"] = mappings.into();
    }
    Ok(())
}

/// Modules pass zero for what they leave to AWS.
pub fn if_set(device: &Value, attribute: &str) -> Json {
    let value = device.get(attribute);
    if value.is_set() { value.to_json() } else { Json::Null }
}

/// Without a type the image decides, and so AWS is the judge.
pub fn check_speed(device: &Value, attribute: &str) -> Result<()> {
    let volume_type = device.get("volume_type").text();
    if !device.get(attribute).is_set() || volume_type.is_empty() || takes(volume_type, attribute) {
        return Ok(());
    }
    let block = match device.get("device_name").text() {
        "" => "root_block_device",
        name => name,
    };
    Err(Error::Failed(format!(
        "{block} sets {attribute}, which a volume of type {volume_type} does not take. \
         Remove {attribute}, or choose a volume_type such as gp3."
    )))
}

fn ebs(device: &Value) -> Result<Json> {
    check_speed(device, "iops")?;
    check_speed(device, "throughput")?;
    Ok(json!({
        "DeleteOnTermination": device.get("delete_on_termination").is_true(),
        "Encrypted": if_set(device, "encrypted"),
        "Iops": if_set(device, "iops"),
        "KmsKeyId": if_set(device, "kms_key_id"),
        "SnapshotId": if_set(device, "snapshot_id"),
        "Throughput": if_set(device, "throughput"),
        "VolumeSize": if_set(device, "volume_size"),
        "VolumeType": if_set(device, "volume_type"),
    }))
}

fn ephemeral(device: &Value) -> Result<Json> {
    let name = device.get("device_name").text();
    if device.get("no_device").is_true() {
        return Ok(json!({"DeviceName": name, "NoDevice": ""}));
    }
    match device.get("virtual_name").text() {
        "" => Err(Error::Failed(format!("ephemeral_block_device {name} needs virtual_name or no_device."))),
        store => Ok(json!({"DeviceName": name, "VirtualName": store})),
    }
}

/// The root volume is set up by naming its device, which only the image knows.
async fn root_device_name(cx: &Context, input: &Json) -> Result<String> {
    let image_id = match cx.text("ami") {
        "" => template::launch_data(cx, input).await?.text("ImageId").to_owned(),
        ami => ami.to_owned(),
    };
    if image_id.is_empty() {
        return Err(Error::failed("Neither ami nor the launch template names an image."));
    }
    let reply = cx.call("DescribeImages", json!({"ImageIds": [image_id]})).await?;
    let image = reply.at("Images");
    let named = image.text("RootDeviceName");
    if named.is_empty() || image["RootDeviceType"] == "instance-store" {
        return Err(Error::Failed(format!(
            "root_block_device is set, but {image_id} is not an available image with an EBS root device."
        )));
    }
    // Some images name a root device that they do not map, and then the first one is meant.
    let mapped = image.all("BlockDeviceMappings.DeviceName");
    let name = mapped.iter().find(|name| **name == named).or(mapped.first());
    Ok(name.and_then(|name| name.as_str()).unwrap_or(named).to_owned())
}

pub async fn read(cx: Context) -> Result<Value> {
    let volumes = mapped_volumes(&cx).await?;
    let mut attributes = Value::Null;
    if cx.prior.get("volume_tags").is_set() {
        let held = pairs_to_map(volumes.iter().flat_map(|(_, volume)| volume.all("Tags")));
        attributes.insert("volume_tags", cx.split_tags(&held, cx.prior.get("volume_tags")).0);
    }
    let (mut root, mut others) = (Vec::new(), Vec::new());
    for (mapping, volume) in &volumes {
        let mut device = device(mapping, volume);
        if !attributes.get("volume_tags").is_set() {
            add_tags(&cx, &mut device, block_for(&cx, &cx.prior, mapping), volume);
        }
        if is_root(&cx, mapping) {
            root.push(device.clone());
        }
        // An `ebs_block_device` may name the root device, and would replace the instance if it went missing.
        if !is_root(&cx, mapping) || ebs_block(&cx.prior, mapping).is_some() {
            others.push(device);
        }
    }
    attributes.insert("root_block_device", Value::List(root));
    attributes.insert("ebs_block_device", Value::List(others));
    Ok(attributes)
}

fn add_tags(cx: &Context, device: &mut Value, earlier: &Value, volume: &Json) {
    let (own, all) = cx.split_tags(&pairs_to_map(volume.all("Tags")), earlier.get("tags"));
    // As with the peer, an import counts default tags among a volume's own.
    let is_import = !cx.creating && !cx.prior.get("arn").is_set();
    device.insert("tags", if is_import { all.clone() } else { own });
    device.insert("tags_all", all);
}

/// Each of the instance's mappings, with its volume.
async fn mapped_volumes(cx: &Context) -> Result<Vec<(&Json, Json)>> {
    let ids = cx.found.all("BlockDeviceMappings.Ebs.VolumeId");
    // An empty list of ids would describe every volume.
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let reply = cx.call("DescribeVolumes", json!({"VolumeIds": ids})).await?;
    let mappings = cx.found.all("BlockDeviceMappings");
    let with_mapping = |volume: &Json| {
        let mapping = mappings.iter().find(|mapping| mapping["Ebs"]["VolumeId"] == volume["VolumeId"])?;
        Some((*mapping, volume.clone()))
    };
    Ok(reply.all("Volumes").into_iter().filter_map(with_mapping).collect())
}

fn device(mapping: &Json, volume: &Json) -> Value {
    Value::from(json!({
        "delete_on_termination": mapping["Ebs"]["DeleteOnTermination"],
        "device_name": mapping["DeviceName"],
        "encrypted": volume["Encrypted"],
        "iops": volume["Iops"],
        "kms_key_id": volume["KmsKeyId"],
        "snapshot_id": volume["SnapshotId"],
        "throughput": volume["Throughput"],
        "volume_id": volume["VolumeId"],
        "volume_size": volume["Size"],
        "volume_type": volume["VolumeType"],
    }))
}

fn is_root(cx: &Context, mapping: &Json) -> bool {
    mapping["DeviceName"] == cx.found["RootDeviceName"]
}

fn ebs_block<'a>(instance: &'a Value, mapping: &Json) -> Option<&'a Value> {
    let mut blocks = instance.get("ebs_block_device").items().iter();
    blocks.find(|block| mapping["DeviceName"] == block.get("device_name").text())
}

/// The block of `instance` that describes a mapped volume, or null.
pub fn block_for<'a>(cx: &Context, instance: &'a Value, mapping: &Json) -> &'a Value {
    match ebs_block(instance, mapping) {
        Some(block) => block,
        None if is_root(cx, mapping) => instance.get("root_block_device").first(),
        None => &Value::Null,
    }
}
