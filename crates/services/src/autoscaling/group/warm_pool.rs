//! A group's warm pool.

use engine::{Context, Definition, JsonExt, Result, call};
use planner::is_set;
use serde_json::json;
use tfplugin::Value;

const POOL: &[&str] = &["warm_pool"];

pub fn declare(group: Definition) -> Definition {
    let is_removed = |cx: &Context| !cx.get("warm_pool").is_set() && cx.changed("warm_pool");
    group
        .update(call("PutWarmPool").sends(POOL).inline("warm_pool").when(is_set("warm_pool")))
        .update_when(is_removed, |cx| async move { delete(&cx).await })
        .local(&["force_delete_warm_pool"])
        .derive("warm_pool", with_size)
}

/// AWS leaves out the size that means no limit of the pool's own.
fn with_size(cx: &Context) -> Value {
    let most = cx.found.at("WarmPoolConfiguration.MaxGroupPreparedCapacity").as_i64().unwrap_or(-1);
    let mut pools = cx.get("warm_pool").items().to_vec();
    pools.iter_mut().for_each(|pool| pool.insert("max_group_prepared_capacity", most));
    Value::List(pools)
}

pub async fn delete(cx: &Context) -> Result<()> {
    let is_forced = cx.get("force_delete").is_true() || cx.get("force_delete_warm_pool").is_true();
    if !is_forced {
        let emptied = json!({"AutoScalingGroupName": cx.id(), "MaxGroupPreparedCapacity": 0, "MinSize": 0});
        cx.call("PutWarmPool", emptied).await?;
        wait_until_lacking(cx, "Instances").await?;
    }
    let delete = call("DeleteWarmPool")
        .tolerate("ValidationError: No warm pool found")
        .blocked_by("ResourceInUse")
        .blocked_by("ScalingActivityInProgress");
    cx.send(&delete, json!({"AutoScalingGroupName": cx.id(), "ForceDelete": is_forced})).await?;
    wait_until_lacking(cx, "WarmPoolConfiguration").await
}

async fn wait_until_lacking(cx: &Context, member: &str) -> Result<()> {
    let mut patience = cx.patience("the warm pool to go");
    while !cx.run(&call("DescribeWarmPool")).await?.all(member).is_empty() {
        patience.pause().await?;
    }
    Ok(())
}
