//! `aws_volume_attachment`.

use crate::common::hash;
use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call, ids};
use planner::is_set;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const KEY: &[&str] = &["volume_id", "instance_id", "device_name"];

pub fn define() -> Definition {
    let describe = || call("DescribeVolumes").at("Volumes.Attachments");
    let detach = call("DetachVolume").when(is_set("skip_destroy").not()).sends(&["force_detach"]);
    Definition::new(super::service())
        .keyed_by(KEY, id, ids::split(&["device_name", "volume_id", "instance_id"], ":"))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[
            "InvalidVolume.NotFound",
            "InvalidAttachment.NotFound",
            "IncorrectState: is in the 'available' state",
        ])
        .status(Status { at: "State", ready: &["attached"], gone: &["detached"], ..Status::default() })
        .create(call("AttachVolume").via(&[], attach))
        .read(describe())
        .narrow(|cx, attachments| Ok(attachments.into_iter().filter(|it| is_this(cx, it)).collect()))
        .in_bulk(super::bulk("DescribeVolumes", "Volumes.VolumeId", "volume-id"))
        .listed_by(describe().filter("attachment.instance-id", "instance_id"))
        .listed_if(&[], |cx, attachment| attachment["InstanceId"] == cx.text("instance_id"))
        .listed_as(listed)
        .before_delete(stop_instance)
        .delete(detach.adjust(&[], |cx, input| input["Force"] = cx.get("force_detach").to_json()).then_wait())
        .local(&["force_detach", "skip_destroy", "stop_instance_before_detaching"])
        .member("device_name", "Device")
}

fn id(attachment: &Value) -> String {
    let [volume, instance, device] = [0, 1, 2].map(|part| attachment.get(KEY[part]).text());
    format!("vai-{}", hash::of(&format!("{device}-{instance}-{volume}-")))
}

fn is_this(cx: &Context, attachment: &Json) -> bool {
    attachment["InstanceId"] == cx.text("instance_id") && attachment["Device"] == cx.text("device_name")
}

fn listed(_: &Context, attachment: &Json) -> Value {
    let (volume, instance) = (&attachment["VolumeId"], &attachment["InstanceId"]);
    json!({"volume_id": volume, "instance_id": instance, "device_name": attachment["Device"]}).into()
}

/// A volume that is already attached in this place is left so.
async fn attach(cx: Context, input: Json) -> Result<Json> {
    if is_attached(&cx).await? {
        return Ok(Json::Null);
    }
    wait_for_instance(&cx, &["running", "stopped"]).await?;
    match cx.call("AttachVolume", input).await {
        Err(error) if error.follows_lost_reply() && is_attached(&cx).await? => Ok(Json::Null),
        reply => reply,
    }
}

async fn is_attached(cx: &Context) -> Result<bool> {
    let reply = cx.call("DescribeVolumes", json!({"VolumeIds": [cx.text("volume_id")]})).await?;
    let mut attachments = reply.all("Volumes.Attachments").into_iter();
    Ok(attachments.any(|it| is_this(cx, it) && it.text("State").starts_with("attach")))
}

async fn stop_instance(cx: Context) -> Result<()> {
    // Without the volume there is no reason to stop it.
    if !cx.get("stop_instance_before_detaching").is_true() || !is_attached(&cx).await? {
        return Ok(());
    }
    cx.call("StopInstances", json!({"InstanceIds": [cx.text("instance_id")]})).await?;
    wait_for_instance(&cx, &["stopped", "terminated"]).await
}

async fn wait_for_instance(cx: &Context, states: &[&str]) -> Result<()> {
    let id = cx.text("instance_id");
    let mut patience = cx.patience(format!("the instance {id} to be {}", states.join(" or ")));
    loop {
        let reply = cx.call("DescribeInstances", json!({"InstanceIds": [id]})).await?;
        match reply.text("Reservations.Instances.State.Name") {
            state if states.contains(&state) => return Ok(()),
            "terminated" => return Err(Error::Failed(format!("The instance {id} is terminated."))),
            _ => patience.pause().await?,
        }
    }
}
