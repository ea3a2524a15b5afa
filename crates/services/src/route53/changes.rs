//! Route 53 accepts a change at once, and its name servers follow.

use engine::{Context, JsonExt, Result, call};
use serde_json::{Value as Json, json};

/// Waits until the change that `reply` reports has reached the name servers.
pub async fn wait_for(cx: &Context, reply: &Json) -> Result<()> {
    let (id, mut status) = (reply.text("ChangeInfo.Id"), reply.text("ChangeInfo.Status").to_owned());
    let get = call("GetChange").retry_on("NoSuchChange", engine::minutes(2));
    let mut patience = cx.patience("the change to reach Route 53's name servers");
    while !id.is_empty() && status != "INSYNC" {
        patience.pause().await?;
        cx.send(&get, json!({"Id": id})).await?.text("ChangeInfo.Status").clone_into(&mut status);
    }
    Ok(())
}

/// Makes a call that reports a change, and waits for that.
pub async fn make(cx: &Context, operation: &'static str, input: Json) -> Result<()> {
    wait_for(cx, &cx.call(operation, input).await?).await
}

/// Makes these changes atomically, perhaps together with others that wait on the zone.
pub async fn send(cx: &Context, zone: &str, changes: Vec<Json>) -> Result<Json> {
    cx.send(&call("ChangeResourceRecordSets").merging("ChangeBatch.Changes"), batch(zone, changes)).await
}

pub fn batch(zone: &str, changes: Vec<Json>) -> Json {
    json!({"HostedZoneId": zone, "ChangeBatch": {"Comment": "Managed by Terraform", "Changes": changes}})
}

pub fn deletion(record_set: &Json) -> Json {
    json!({"Action": "DELETE", "ResourceRecordSet": record_set})
}

/// AWS makes these with the zone, and never lets them be deleted.
pub fn is_zones_own(record_set: &Json, zone_name: &str) -> bool {
    let is_at_apex = super::names::plain(record_set.text("Name")) == super::names::plain(zone_name);
    is_at_apex && ["NS", "SOA"].contains(&record_set.text("Type"))
}
