//! A network interface's attachment to an instance, which also holds its ENA Express settings.

use engine::{Context, JsonExt, Result, call};
use serde_json::json;

pub async fn change(mut cx: Context) -> Result<()> {
    detach(cx.clone()).await?;
    let wanted = cx.get("attachment").first();
    if wanted.is_null() {
        return Ok(());
    }
    let input = json!({
        "NetworkInterfaceId": cx.id(),
        "InstanceId": wanted.get("instance").text(),
        "DeviceIndex": wanted.get("device_index").int(),
        "NetworkCardIndex": wanted.get("network_card_index").to_json(),
    });
    cx.send(&call("AttachNetworkInterface").repeat_gives("InvalidNetworkInterface.InUse"), input).await?;
    cx.wait_until("it to be attached", |found| Ok(found.text("Attachment.Status") == "attached")).await?;
    let moved_with_express = cx.get("ena_srd_specification").is_set() && !cx.changed("ena_srd_specification");
    if moved_with_express { set_express(cx).await } else { Ok(()) }
}

pub async fn detach(cx: Context) -> Result<()> {
    let id = cx.prior.at("attachment.attachment_id").text();
    if id.is_empty() {
        return Ok(());
    }
    let detach = call("DetachNetworkInterface").tolerate("InvalidAttachmentID.NotFound");
    cx.send(&detach, json!({"AttachmentId": id, "Force": true})).await?;
    let mut patience = cx.patience("it to be detached");
    loop {
        // An instance that is terminated may take the interface with it.
        let describe = super::INTERFACES.call().tolerate("InvalidNetworkInterfaceID.NotFound");
        let reply = cx.run(&describe).await?;
        let attachment = reply.at("NetworkInterfaces.Attachment");
        if attachment["AttachmentId"] != id || attachment["Status"] == "detached" {
            return Ok(());
        }
        patience.pause().await?;
    }
}

pub async fn set_express(cx: Context) -> Result<()> {
    let wanted = cx.get("ena_srd_specification").first();
    let specification = json!({
        "EnaSrdEnabled": wanted.get("ena_srd_enabled").is_true(),
        "EnaSrdUdpSpecification": {
            "EnaSrdUdpEnabled": wanted.at("ena_srd_udp_specification.ena_srd_udp_enabled").is_true(),
        },
    });
    let input = json!({"NetworkInterfaceId": cx.id(), "EnaSrdSpecification": specification});
    cx.send(&super::modify(), input).await.map(drop)
}
