//! A replication group's part in a global one.

use engine::{Context, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

const GLOBAL: &str = "global_replication_group_id";

pub async fn wait_until_joined(cx: Context) -> Result<()> {
    wait_for(&cx, |global| global["Status"] != "modifying").await
}

pub async fn leave(cx: Context) -> Result<()> {
    if !cx.get(GLOBAL).is_set() {
        return Ok(());
    }
    let disassociate = call("DisassociateGlobalReplicationGroup")
        .tolerate("GlobalReplicationGroupNotFoundFault")
        .tolerate("InvalidParameterValue: is not associated with Global Replication Group")
        .blocked_by("InvalidGlobalReplicationGroupState");
    let input = json!({
        "GlobalReplicationGroupId": cx.text(GLOBAL),
        "ReplicationGroupId": cx.id(),
        "ReplicationGroupRegion": &*cx.region,
    });
    cx.send(&disassociate, input).await?;
    let is_it = |member: &&Json| {
        member["ReplicationGroupId"] == cx.id() && member["ReplicationGroupRegion"] == *cx.region
    };
    wait_for(&cx, |global| !global.all("Members").iter().any(is_it)).await
}

async fn wait_for(cx: &Context, holds: impl Fn(&Json) -> bool) -> Result<()> {
    let describe = call("DescribeGlobalReplicationGroups").tolerate("GlobalReplicationGroupNotFoundFault");
    let input = json!({"GlobalReplicationGroupId": cx.text(GLOBAL), "ShowMemberInfo": true});
    let mut patience = cx.patience("the global replication group");
    while cx.get(GLOBAL).is_set()
        && !holds(cx.send(&describe, input.clone()).await?.at("GlobalReplicationGroups"))
    {
        patience.pause().await?;
    }
    Ok(())
}

/// AWS makes a parameter group for each member of a global group, and leaves it behind.
pub async fn delete_parameter_group(cx: Context) -> Result<()> {
    let name = cx.text("parameter_group_name");
    if !cx.get(GLOBAL).is_set() || !name.starts_with("global-datastore-") {
        return Ok(());
    }
    let delete = call("DeleteCacheParameterGroup")
        .tolerate("CacheParameterGroupNotFound")
        .retry_on("InvalidCacheParameterGroupState", minutes(3));
    cx.send(&delete, json!({"CacheParameterGroupName": name})).await.map(drop)
}
