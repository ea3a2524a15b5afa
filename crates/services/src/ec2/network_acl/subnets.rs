//! The subnets of a network ACL. Each subnet always has one ACL, so it leaves by joining its VPC's default.

use engine::{Context, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

use crate::ec2::describe::filtered;

pub async fn change(cx: Context) -> Result<()> {
    for subnet in cx.added("subnet_ids") {
        join(&cx, subnet.text(), cx.id()).await?;
    }
    let removed: Vec<&str> = cx.removed("subnet_ids").into_iter().map(|subnet| subnet.text()).collect();
    release(&cx, |subnet| removed.contains(&subnet)).await
}

pub async fn release_all(cx: Context) -> Result<()> {
    release(&cx, |_| true).await
}

/// A subnet that another ACL has taken meanwhile stays there.
async fn release(cx: &Context, is_leaving: impl Fn(&str) -> bool) -> Result<()> {
    let reply = cx.call("DescribeNetworkAcls", json!({"NetworkAclIds": [cx.id()]})).await?;
    let mut leaving = reply.all("NetworkAcls.Associations");
    leaving.retain(|association| is_leaving(association.text("SubnetId")));
    if leaving.is_empty() || reply.at("NetworkAcls.IsDefault") == true {
        return Ok(());
    }
    let search = filtered(&[("default", "true"), ("vpc-id", reply.text("NetworkAcls.VpcId"))]);
    let default = cx.call("DescribeNetworkAcls", search).await?;
    for association in leaving {
        repoint(cx, association, default.text("NetworkAcls.NetworkAclId")).await?;
    }
    Ok(())
}

/// Each move gives the subnet's association a new id, so an outdated one is looked up again.
async fn join(cx: &Context, subnet: &str, acl: &str) -> Result<()> {
    let mut patience = cx.patience_for(minutes(2), format!("AWS to show the network ACL of {subnet}"));
    loop {
        let reply = cx.call("DescribeNetworkAcls", filtered(&[("association.subnet-id", subnet)])).await?;
        let mut associations = reply.all("NetworkAcls.Associations").into_iter();
        if let Some(association) = associations.find(|association| association["SubnetId"] == subnet)
            && repoint(cx, association, acl).await?
        {
            return Ok(());
        }
        patience.pause().await?;
    }
}

/// False if the association no longer exists.
async fn repoint(cx: &Context, association: &Json, acl: &str) -> Result<bool> {
    let replace = call("ReplaceNetworkAclAssociation").tolerate("InvalidAssociationID.NotFound");
    let input = json!({"AssociationId": association["NetworkAclAssociationId"], "NetworkAclId": acl});
    Ok(!cx.send(&replace, input).await?.is_null())
}
