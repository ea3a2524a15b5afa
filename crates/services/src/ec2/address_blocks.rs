//! What VPCs and subnets share: address blocks from IPAM pools, and IPv6 associations.

use engine::{Context, Error, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

/// Waits until the pools of a deleted VPC or subnet have its blocks back.
pub async fn wait_for_release(cx: Context) -> Result<()> {
    wait_for_pool(&cx, cx.text("ipv4_ipam_pool_id")).await?;
    wait_for_pool(&cx, cx.text("ipv6_ipam_pool_id")).await
}

/// A pool cannot be deleted while it still lists an allocation, and it lets go of one slowly.
pub async fn wait_for_pool(cx: &Context, pool: &str) -> Result<()> {
    if !pool.starts_with("ipam-pool-") {
        return Ok(());
    }
    let allocations = call("GetIpamPoolAllocations").tolerate("InvalidIpamPoolId.NotFound");
    let mut patience = cx.patience_for(minutes(35), format!("{pool} to release the addresses"));
    loop {
        let reply = cx.send(&allocations, json!({"IpamPoolId": pool})).await?;
        if !reply.all("IpamPoolAllocations.ResourceId").iter().any(|holder| *holder == cx.id()) {
            return Ok(());
        }
        patience.pause().await?;
    }
}

/// The IPv6 block in use: the one with the id `known`, or else the first.
pub fn ipv6_association<'a>(found: &'a Json, known: &str) -> Option<&'a Json> {
    let mut associations = found.all("Ipv6CidrBlockAssociationSet");
    associations.retain(|association| association.text("Ipv6CidrBlockState.State") == "associated");
    let same = associations.iter().find(|association| association["AssociationId"] == known);
    same.or(associations.first()).copied()
}

/// Waits until the association with this id has taken effect.
pub async fn wait_for_association(cx: &mut Context, id: &str) -> Result<()> {
    cx.wait_until("the IPv6 block to be associated", |found| {
        let state = state_of(found, id);
        match state.text("State") {
            "failed" => Err(Error::Failed(format!("The IPv6 block failed: {}", state.text("StatusMessage")))),
            status => Ok(status == "associated"),
        }
    })
    .await
}

/// Waits for the blocks that a create call asked for.
pub async fn wait_for_first_associations(mut cx: Context) -> Result<()> {
    let found = cx.found.clone();
    for association in found.all("Ipv6CidrBlockAssociationSet") {
        if association.text("Ipv6CidrBlockState.State") != "associated" {
            wait_for_association(&mut cx, association.text("AssociationId")).await?;
        }
    }
    Ok(())
}

/// Removes an IPv6 block with `operation`, and waits until it has gone.
pub async fn disassociate(cx: &mut Context, operation: engine::Call, id: &str) -> Result<()> {
    if id.is_empty() {
        return Ok(());
    }
    cx.send(&operation, json!({"AssociationId": id})).await?;
    let has_gone = |found: &Json| Ok(["", "disassociated"].contains(&state_of(found, id).text("State")));
    cx.wait_until("the IPv6 block to be disassociated", has_gone).await
}

fn state_of<'a>(found: &'a Json, id: &str) -> &'a Json {
    let mut associations = found.all("Ipv6CidrBlockAssociationSet").into_iter();
    associations
        .find(|association| association["AssociationId"] == id)
        .map_or(&Json::Null, |it| &it["Ipv6CidrBlockState"])
}
