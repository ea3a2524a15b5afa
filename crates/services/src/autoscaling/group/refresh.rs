//! `instance_refresh`: replaces a group's instances after a change to what they are launched from.

use engine::{Context, Definition, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::launch;

/// A change of these always starts a refresh.
pub const TRIGGERS: &[&str] = &["launch_configuration", "launch_template", "mixed_instances_policy"];

pub fn declare(group: Definition) -> Definition {
    group.local(&["instance_refresh"]).update_when(is_due, start)
}

fn is_due(cx: &Context) -> bool {
    let chosen = cx.get("instance_refresh.triggers").items().iter().map(Value::text);
    !cx.creating
        && cx.get("instance_refresh").is_set()
        && chosen.chain(TRIGGERS.iter().copied()).any(|it| cx.changed(it))
}

async fn start(cx: Context) -> Result<()> {
    let preferences = cx.get("instance_refresh.preferences").items().first().map(preferences);
    let mut input = json!({
        "AutoScalingGroupName": cx.id(),
        "Preferences": preferences,
        "Strategy": cx.text("instance_refresh.strategy"),
    });
    // AWS rolls back only a refresh that names what it is to reach.
    if input["Preferences"]["AutoRollback"] == true {
        input["DesiredConfiguration"] = desired_configuration(&cx).await?;
    }
    let mut patience = cx.patience_for(minutes(15), "the refresh in progress to be cancelled");
    let mut has_cancelled = false;
    loop {
        match cx.call("StartInstanceRefresh", input.clone()).await {
            Err(error) if error.has_code("InstanceRefreshInProgress") && !patience.is_spent() => {}
            started => return started.map(drop),
        }
        if !has_cancelled {
            cx.run(&call("CancelInstanceRefresh").tolerate("ActiveInstanceRefreshNotFound")).await?;
            has_cancelled = true;
        }
        patience.pause().await?;
    }
}

async fn desired_configuration(cx: &Context) -> Result<Json> {
    let is_mixed = cx.config.get("mixed_instances_policy").is_set();
    let launched_from = call("StartInstanceRefresh")
        .under("DesiredConfiguration")
        .sends(if is_mixed { &["mixed_instances_policy"] } else { &["launch_template"] })
        .via(&[], |_, input| async { Ok(input) });
    let mut configuration = cx.run(&launched_from).await?.at("DesiredConfiguration").clone();
    launch::tidy(cx, &mut configuration);
    Ok(configuration)
}

fn preferences(block: &Value) -> Json {
    let if_set = |path| Some(block.at(path)).filter(|value| value.is_set()).map(Value::to_json);
    let seconds = |name| block.get(name).text().parse::<i64>().ok();
    json!({
        "AlarmSpecification": if_set("alarm_specification.alarms").map(|alarms| json!({"Alarms": alarms})),
        "AutoRollback": block.get("auto_rollback").is_true(),
        "CheckpointDelay": seconds("checkpoint_delay"),
        "CheckpointPercentages": if_set("checkpoint_percentages"),
        "InstanceWarmup": seconds("instance_warmup"),
        "MaxHealthyPercentage": block.get("max_healthy_percentage").to_json(),
        "MinHealthyPercentage": block.get("min_healthy_percentage").to_json(),
        "ScaleInProtectedInstances": if_set("scale_in_protected_instances"),
        "SkipMatching": block.get("skip_matching").is_true(),
        "StandbyInstances": if_set("standby_instances"),
    })
}
