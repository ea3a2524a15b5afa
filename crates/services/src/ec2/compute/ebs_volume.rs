//! `aws_ebs_volume`.

use std::cmp::Reverse;

use engine::{Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use jiff::Timestamp;
use planner::checks::invalid;
use planner::{Draft, EXISTS, Rules};
use serde_json::{Value as Json, json};
use tfplugin::Diagnostic;

const CHANGEABLE: &[&str] = &["iops", "size", "throughput", "type"];

pub fn define() -> Definition {
    let rules = Rules::default()
        // It counts only while a new volume is filled from its snapshot.
        .ignore_when(EXISTS, &["volume_initialization_rate"])
        .replaced_by(&["multi_attach_enabled", "volume_initialization_rate"])
        .in_place(CHANGEABLE)
        .rule(check_type);
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("VolumeId")
        .located_by("arn")
        .tagged_as("volume")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidVolume.NotFound"])
        .status(Status {
            at: "State",
            ready: &["available", "in-use"],
            failed: &["error"],
            gone: &["deleted"],
            ..Status::default()
        })
        .create(call("CreateVolume").adjust(&[], without_zero_iops))
        .read(describe())
        .in_bulk(super::bulk("DescribeVolumes", "Volumes.VolumeId", "volume-id"))
        .update(
            call("ModifyVolume").sends_changed(CHANGEABLE).adjust(&[], without_zero_iops).via(&[], modify),
        )
        .before_delete(take_final_snapshot)
        .delete(call("DeleteVolume").blocked_by("VolumeInUse").then_wait())
        .local(&["final_snapshot"])
        .derive("arn", |cx| super::own_arn(cx, "volume", cx.id()))
}

pub fn lookup() -> Definition {
    define().as_data_source().search(describe()).narrow(newest_if_asked).local(&["most_recent"])
}

pub fn plural() -> Definition {
    Definition::new(super::service())
        .search_all(describe().filter("tag:", "tags"))
        .collects("ids", "VolumeId")
}

fn newest_if_asked(cx: &Context, mut volumes: Vec<Json>) -> Result<Vec<Json>> {
    if cx.get("most_recent").is_true() {
        volumes.sort_by_key(|volume| Reverse(volume.text("CreateTime").parse::<Timestamp>().ok()));
        volumes.truncate(1);
    }
    Ok(volumes)
}

fn describe() -> Call {
    call("DescribeVolumes").at("Volumes")
}

/// Whether `iops` or `throughput` can be chosen for this type of volume.
pub fn takes(volume_type: &str, attribute: &str) -> bool {
    matches!((volume_type, attribute), ("gp3", _) | ("io1" | "io2", "iops"))
}

/// Modules pass zero for what they leave to AWS.
fn without_zero_iops(_: &Context, input: &mut Json) {
    if input["Iops"] == 0 {
        input["Iops"] = Json::Null;
    }
}

/// A new type starts from its own defaults, so it is told the speeds again.
async fn modify(cx: Context, mut input: Json) -> Result<Json> {
    let volume_type = cx.text("type");
    for (attribute, member) in [("iops", "Iops"), ("throughput", "Throughput")] {
        let is_wanted = volume_type.starts_with("io") || cx.is_configured(attribute);
        if cx.changed("type") && takes(volume_type, attribute) && is_wanted && cx.get(attribute).is_set() {
            input[member] = cx.get(attribute).to_json();
        }
    }
    let reply = cx.send(&call("ModifyVolume").repeat_gives("IncorrectModificationState"), input).await?;
    match wait_for_modification(&cx, cx.id()).await {
        // The peer does not make this call.
        Err(error) if !error.is_denied() => Err(error),
        _ => Ok(reply),
    }
}

pub async fn wait_for_modification(cx: &Context, id: &str) -> Result<()> {
    let describe = call("DescribeVolumesModifications").tolerate("InvalidVolumeModification.NotFound");
    let mut patience = cx.patience("the volume to be modified");
    loop {
        let reply = cx.send(&describe, json!({"VolumeIds": [id]})).await?;
        let modification = reply.at("VolumesModifications");
        match modification.text("ModificationState") {
            // Optimizing takes hours, and the volume already has its new settings.
            "completed" | "optimizing" => return Ok(()),
            "failed" => {
                let reason = modification.text("StatusMessage");
                return Err(Error::Failed(format!("The change to the volume {id} failed: {reason}")));
            }
            _ => patience.pause().await?,
        }
    }
}

async fn take_final_snapshot(cx: Context) -> Result<()> {
    if !cx.get("final_snapshot").is_true() {
        return Ok(());
    }
    let tags = super::tags_for("snapshot", cx.get("tags_all"));
    let create = call("CreateSnapshot").blocked_by("SnapshotCreationPerVolumeRateExceeded");
    let input = json!({"VolumeId": cx.id(), "TagSpecifications": tags.map(|tags| [tags])});
    let snapshot = cx.send(&create, input).await?;
    let describe = call("DescribeSnapshots").blocked_by("InvalidSnapshot.NotFound");
    let mut patience = cx.patience("the final snapshot to complete");
    loop {
        let reply = cx.send(&describe, json!({"SnapshotIds": [snapshot["SnapshotId"]]})).await?;
        match reply.text("Snapshots.State") {
            "completed" => return Ok(()),
            "error" => {
                let reason = reply.text("Snapshots.StateMessage");
                return Err(Error::Failed(format!(
                    "The final snapshot failed, so the volume stays: {reason}"
                )));
            }
            _ => patience.pause().await?,
        }
    }
}

fn check_type(draft: &mut Draft) -> Result<(), Diagnostic> {
    let volume_type = draft.get("type").text().to_owned();
    let has_own_iops = volume_type.starts_with("io");
    if !draft.is_create() {
        if !takes(&volume_type, "iops") && draft.get("iops").is_zero() {
            draft.keep("iops");
        }
        return Ok(());
    }
    if has_own_iops && draft.config.get("iops").is_zero() {
        return Err(invalid("iops", format!("A volume of type {volume_type} needs iops.")));
    }
    let allowed = [
        ("iops", takes(&volume_type, "iops")),
        ("throughput", takes(&volume_type, "throughput")),
        ("multi_attach_enabled", has_own_iops),
    ];
    for (name, is_allowed) in allowed {
        if draft.get(name).is_set() && !is_allowed && !draft.config.get("type").is_unknown() {
            return Err(invalid(name, format!("A volume of this type does not take {name}.")));
        }
    }
    if draft.get("volume_initialization_rate").is_set() && draft.config.get("snapshot_id").is_zero() {
        return Err(invalid("volume_initialization_rate", "volume_initialization_rate needs a snapshot_id."));
    }
    Ok(())
}
