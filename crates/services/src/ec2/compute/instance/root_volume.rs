//! Changes to an instance's root volume, the only one that is changed in place.

use engine::{Context, Definition, Result, call};
use serde_json::{Value as Json, json};

use super::volumes::{check_speed, if_set};
use crate::ec2::compute::ebs_volume::{takes, wait_for_modification};

pub const OF_VOLUME: &[&str] = &[
    "root_block_device.iops",
    "root_block_device.throughput",
    "root_block_device.volume_size",
    "root_block_device.volume_type",
];

pub fn declare(instance: Definition) -> Definition {
    instance
        .update_with(OF_VOLUME, modify_volume)
        .update_with(&["root_block_device.delete_on_termination"], modify_attachment)
}

pub async fn modify_volume(cx: Context) -> Result<()> {
    let (size, volume_type) = (if_changed(&cx, "volume_size"), if_changed(&cx, "volume_type"));
    let (iops, throughput) = (speed(&cx, "iops")?, speed(&cx, "throughput")?);
    if [&size, &volume_type, &iops, &throughput].iter().all(|value| value.is_null()) {
        return Ok(());
    }
    let id = cx.prior.at("root_block_device.volume_id").text();
    let input = json!({
        "VolumeId": id,
        "Size": size,
        "VolumeType": volume_type,
        "Iops": iops,
        "Throughput": throughput,
    });
    cx.send(&call("ModifyVolume").repeat_gives("IncorrectModificationState"), input).await?;
    wait_for_modification(&cx, id).await
}

fn if_changed(cx: &Context, attribute: &str) -> Json {
    if cx.changed(&format!("root_block_device.{attribute}")) {
        if_set(cx.get("root_block_device").first(), attribute)
    } else {
        Json::Null
    }
}

/// The `iops` or `throughput` to send. A new type starts from its own defaults, so it is told them again.
fn speed(cx: &Context, attribute: &str) -> Result<Json> {
    let root = cx.get("root_block_device").first();
    let changed = if_changed(cx, attribute);
    if !changed.is_null() {
        check_speed(root, attribute)?;
        return Ok(changed);
    }
    let volume_type = root.get("volume_type").text();
    let has_no_default = volume_type.starts_with("io");
    let is_needed = cx.changed("root_block_device.volume_type")
        && takes(volume_type, attribute)
        && (has_no_default || cx.is_configured(&format!("root_block_device.{attribute}")));
    Ok(if is_needed { if_set(root, attribute) } else { Json::Null })
}

pub async fn modify_attachment(cx: Context) -> Result<()> {
    let mapping = json!({
        "DeviceName": cx.prior.at("root_block_device.device_name").text(),
        "Ebs": {"DeleteOnTermination": cx.get("root_block_device.delete_on_termination").is_true()},
    });
    let input = json!({"InstanceId": cx.id(), "BlockDeviceMappings": [mapping]});
    cx.call("ModifyInstanceAttribute", input).await.map(drop)
}
