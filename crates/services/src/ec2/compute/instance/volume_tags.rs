//! The tags of an instance's volumes: `volume_tags` for all of them, or each block device's own.

use engine::{Context, Definition, JsonExt, Result};
use serde_json::Value as Json;
use tfplugin::Value;

use super::volumes::block_for;
use crate::ec2::compute::tags_for;

pub const OF_DEVICES: &[&str] = &[
    "ebs_block_device.tags",
    "ebs_block_device.tags_all",
    "root_block_device.tags",
    "root_block_device.tags_all",
];

pub fn declare(instance: Definition) -> Definition {
    let tags = [OF_DEVICES, &["volume_tags"]].concat().leak();
    instance.after_create(&[], tag_new_volumes).update_with(tags, retag_volumes)
}

pub fn add_to_launch(cx: &Context, input: &mut Json) {
    let tags = cx.settings().all_tags(cx.get("volume_tags"));
    if let Some(for_volumes) = tags_for("volume", &tags) {
        let others = input.all("TagSpecifications").into_iter().cloned();
        input["TagSpecifications"] = others.chain([for_volumes]).collect();
    }
}

/// The launch can only give all volumes the same tags.
pub async fn tag_new_volumes(cx: Context) -> Result<()> {
    for mapping in cx.found.all("BlockDeviceMappings") {
        let block = block_for(&cx, &cx.object, mapping);
        let tags = merged(&[block.get("tags_all"), block.get("tags")]);
        let volume = mapping.text("Ebs.VolumeId");
        match cx.retag(volume, &Value::Null, &tags).await {
            // An error would taint the instance, where the next plan can simply add the tags.
            Err(error) if error.refusal().is_some() => {
                cx.warn(format!("Cannot tag the volume {volume}"), error.to_string());
            }
            tagged => tagged?,
        }
    }
    Ok(())
}

async fn retag_volumes(mut cx: Context) -> Result<()> {
    cx.look().await?;
    retag_found(cx).await
}

/// Touches only the keys that the plan changes, since a volume may be another resource's.
pub async fn retag_found(cx: Context) -> Result<()> {
    for mapping in cx.found.all("BlockDeviceMappings") {
        let before = block_for(&cx, &cx.prior, mapping);
        let after = block_for(&cx, &cx.object, mapping);
        // Unless it is configured, `tags_all` is planned as it was.
        let (all_before, all_after) = match (before.get("tags_all"), after.get("tags_all")) {
            (before, after) if after.is_set() && before != after => (before, after),
            _ => (&Value::Null, &Value::Null),
        };
        let old = merged(&[all_before, before.get("tags"), cx.prior.get("volume_tags")]);
        let mut new = merged(&[all_after, after.get("tags"), cx.get("volume_tags")]);
        // A tag that overrode a default gives way to it again.
        for (key, default) in cx.settings().default_tags.entries() {
            if !old.get(key).is_null() && new.get(key).is_null() {
                new.insert(key, default);
            }
        }
        cx.retag(mapping.text("Ebs.VolumeId"), &old, &new).await?;
    }
    Ok(())
}

/// The later map wins.
fn merged(maps: &[&Value]) -> Value {
    let entries = maps.iter().flat_map(|map| map.entries());
    Value::object(entries.map(|(key, value)| (key, value.clone())))
}
