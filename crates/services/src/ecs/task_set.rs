//! `aws_ecs_task_set`.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::Value as Json;

use crate::common::input::fill_in;

const KEY: &[&str] = &["task_set_id", "service", "cluster"];
const NO_TASK_SET: &str = "TaskSetNotFoundException";

pub fn define() -> Definition {
    let create = call("CreateTaskSet")
        .at("taskSet")
        .with_token("clientToken")
        .adjust(&[], scale_to_zero)
        .retry_on(super::NO_CLUSTER, minutes(2))
        .retry_on(super::NO_SERVICE, minutes(2));
    let delete = call("DeleteTaskSet")
        .adjust(&[], |cx, input| input["force"] = cx.get("force_delete").is_true().into());
    let rules = Rules::default()
        .check("load_balancer.container_port", checks::between(1..=65535))
        .check("service_registries.container_port", checks::between(1..=65535))
        .check("service_registries.port", checks::between(1..=65535))
        .check("wait_until_stable_timeout", checks::duration)
        .check("wait_until_stable_timeout", |time| {
            checks::must(!time.text().starts_with('-'), "not be negative")
        });
    super::definition()
        .planned_by(rules)
        .joined_key(KEY, ",")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::NO_CLUSTER, super::NO_SERVICE, NO_TASK_SET])
        .create(create)
        .after_create(&[], wait_until_stable)
        .read(super::with_tags("DescribeTaskSets").at("taskSets"))
        .update(call("UpdateTaskSet").sends_whole(&["scale"]).adjust(&[], scale_to_zero).via(&[], rescale))
        .delete(delete.then_wait())
        .members(&[("task_set_id", "id"), ("task_set_id", "taskSet"), ("arn", "taskSetArn")])
        .member("service_registries", "serviceRegistries")
        .with(super::networked)
        .local(&["force_delete", "wait_until_stable", "wait_until_stable_timeout"])
}

fn scale_to_zero(_: &Context, input: &mut Json) {
    fill_in(input, "scale", "value", 0.into());
}

async fn rescale(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("UpdateTaskSet", input).await?;
    wait_until_stable(cx).await?;
    Ok(reply)
}

async fn wait_until_stable(mut cx: Context) -> Result<()> {
    if !cx.get("wait_until_stable").is_true() {
        return Ok(());
    }
    let window = planner::parse_duration(cx.text("wait_until_stable_timeout")).unwrap_or(minutes(10));
    let mut patience = cx.patience_for(window, "");
    loop {
        cx.look().await?;
        if cx.found.text("stabilityStatus") == "STEADY_STATE" {
            return Ok(());
        }
        let (running, desired) = (&cx.found["runningCount"], &cx.found["computedDesiredCount"]);
        patience.awaiting(format!("a steady state; {running} of {desired} tasks run")).pause().await?;
    }
}
