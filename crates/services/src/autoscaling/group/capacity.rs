//! Waits for a group's instances to come, and to go.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use jiff::Timestamp;
use planner::parse_duration;
use serde_json::{Value as Json, json};

const OPTIONS: &[&str] = &[
    "ignore_failed_scaling_activities",
    "min_elb_capacity",
    "wait_for_capacity_timeout",
    "wait_for_elb_capacity",
];
const UNPROTECTED_PER_CALL: usize = 50;

pub fn declare(group: Definition) -> Definition {
    let is_due = |cx: &Context| cx.creating || cx.changed("min_size") || cx.changed("desired_capacity");
    group.local(OPTIONS).update_when(is_due, wait)
}

async fn wait(mut cx: Context) -> Result<()> {
    let Some(window) = parse_duration(cx.text("wait_for_capacity_timeout")).filter(|it| !it.is_zero()) else {
        return Ok(());
    };
    let since = if cx.creating { Timestamp::UNIX_EPOCH } else { Timestamp::now() };
    // A capacity that is not configured is what the group last had, which it may since have left.
    let desired = cx.config.get("desired_capacity").int().min(cx.get("max_size").int());
    let wanted = desired.max(cx.get("min_size").int());
    let wanted_behind_balancers = match cx.get("wait_for_elb_capacity").int() {
        0 if cx.creating => cx.get("min_elb_capacity").int(),
        count => count,
    };
    let mut patience = cx.patience_for(window, "");
    loop {
        cx.look().await?;
        let mut serving = cx.found.all("Instances");
        serving.retain(|it| {
            it.text("HealthStatus").eq_ignore_ascii_case("Healthy") && it["LifecycleState"] == "InService"
        });
        let awaited = if weight(&serving) < wanted {
            format!("a capacity of {wanted}; it is still {}", weight(&serving))
        } else if wanted_behind_balancers > 0 && balanced(&cx, serving).await? < wanted_behind_balancers {
            format!("{wanted_behind_balancers} instances to be healthy in every load balancer")
        } else {
            return Ok(());
        };
        check_activities(&cx, since).await?;
        patience.awaiting(awaited).pause().await?;
    }
}

fn weight(instances: &[&Json]) -> i64 {
    instances.iter().map(|instance| instance.text("WeightedCapacity").parse().unwrap_or(1)).sum()
}

/// The capacity of those instances that every load balancer and target group finds healthy.
async fn balanced(cx: &Context, mut instances: Vec<&Json>) -> Result<i64> {
    let mut keep =
        |healthy: Vec<&Json>| instances.retain(|instance| healthy.contains(&&instance["InstanceId"]));
    for name in cx.found.all("LoadBalancerNames") {
        let reply =
            cx.send(&call("DescribeInstanceHealth").of("elb"), json!({"LoadBalancerName": name})).await?;
        let states = reply.all("InstanceStates").into_iter();
        keep(states.filter(|it| it["State"] == "InService").map(|it| &it["InstanceId"]).collect());
    }
    for arn in cx.found.all("TargetGroupARNs") {
        let reply =
            cx.send(&call("DescribeTargetHealth").of("elbv2"), json!({"TargetGroupArn": arn})).await?;
        let targets = reply.all("TargetHealthDescriptions").into_iter();
        keep(
            targets
                .filter(|it| it.at("TargetHealth.State") == "healthy")
                .map(|it| it.at("Target.Id"))
                .collect(),
        );
    }
    Ok(weight(&instances))
}

/// A launch that has failed says more than a timeout would. One that lacked a new profile is tried again by AWS.
async fn check_activities(cx: &Context, since: Timestamp) -> Result<()> {
    if cx.get("ignore_failed_scaling_activities").is_true() {
        return Ok(());
    }
    let reply = cx.run(&call("DescribeScalingActivities").one_page()).await?;
    let is_failure = |activity: &&Json| {
        activity["StatusCode"] == "Failed"
            && activity.text("StartTime").parse().is_ok_and(|start: Timestamp| start >= since)
            && !activity.text("StatusMessage").contains("Invalid IAM Instance Profile")
    };
    match reply.all("Activities").into_iter().find(is_failure) {
        Some(failed) => {
            Err(Error::Failed(format!("A scaling activity failed: {}", failed.text("StatusMessage"))))
        }
        None => Ok(()),
    }
}

/// Scales the group to nothing, so that its instances leave as they would in any scale-in.
pub async fn drain(cx: &Context, group: &Json) -> Result<()> {
    let mut instances = group.all("Instances");
    if instances.is_empty() && group["DesiredCapacity"] == 0 {
        return Ok(());
    }
    let nothing = json!({"AutoScalingGroupName": cx.id(), "DesiredCapacity": 0, "MaxSize": 0, "MinSize": 0});
    cx.send(&call("UpdateAutoScalingGroup").blocked_by("ScalingActivityInProgress"), nothing).await?;
    instances.retain(|instance| instance["ProtectedFromScaleIn"] == true);
    for some in instances.chunks(UNPROTECTED_PER_CALL) {
        let ids: Vec<&Json> = some.iter().map(|instance| &instance["InstanceId"]).collect();
        let input =
            json!({"AutoScalingGroupName": cx.id(), "InstanceIds": ids, "ProtectedFromScaleIn": false});
        let unprotect =
            call("SetInstanceProtection").tolerate("ValidationError: not part of Auto Scaling group");
        cx.send(&unprotect, input).await?;
    }
    let mut patience = cx.patience("its instances to end");
    while !super::current(cx).await?.all("Instances").is_empty() {
        patience.pause().await?;
    }
    Ok(())
}
