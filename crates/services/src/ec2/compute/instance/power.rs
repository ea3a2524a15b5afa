//! The settings that change only while an instance is stopped.

use engine::{Call, Context, Definition, Error, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

use super::user_data;

const NEED_A_STOP: &[&str] = &[
    "capacity_reservation_specification",
    "cpu_options.core_count",
    "cpu_options.nested_virtualization",
    "cpu_options.threads_per_core",
    "host_resource_group_arn",
    "instance_type",
    "user_data",
    "user_data_base64",
];

pub fn declare(instance: Definition) -> Definition {
    instance
        .update_with(NEED_A_STOP, modify_while_stopped)
        .replace_after_lookup("instance_type", changes_architecture)
}

/// An instance cannot move to a type of another architecture. In doubt it is not replaced.
async fn changes_architecture(cx: Context) -> Result<bool> {
    let types = [cx.prior.get("instance_type").text(), cx.text("instance_type")];
    if types.contains(&"") {
        return Ok(false);
    }
    let reply = match cx.call("DescribeInstanceTypes", json!({"InstanceTypes": types})).await {
        Err(error) if error.refusal().is_some() => return Ok(false),
        reply => reply?,
    };
    let [one, other] = reply.all("InstanceTypes")[..] else { return Ok(false) };
    let architectures = "ProcessorInfo.SupportedArchitectures";
    let (these, those) = (one.all(architectures), other.all(architectures));
    Ok(!these.iter().any(|architecture| those.contains(architecture)))
}

/// One stop serves all the changes. An instance that was running is started again even if one of them fails.
async fn modify_while_stopped(mut cx: Context) -> Result<()> {
    cx.look().await?;
    let was_running = ["pending", "running"].contains(&cx.found.text("State.Name"));
    let stop = call("StopInstances").blocked_by("IncorrectInstanceState");
    cx.send(&stop, json!({"InstanceIds": [cx.id()]})).await?;
    let stopped = cx.wait_until("the instance to stop", |found| Ok(found.text("State.Name") == "stopped"));
    let modified = match stopped.await {
        Ok(()) => modify(&cx).await,
        Err(error) => Err(error),
    };
    if !was_running {
        return modified;
    }
    let started = start(&mut cx).await;
    if started.is_err() {
        cx.warn(
            format!("The instance {} may have been left stopped", cx.id()),
            "It was stopped for this change, and has not been seen running since. Another apply leaves a \
             stopped instance as it is, so start it yourself once the cause is cured.",
        );
    }
    modified.and(started)
}

async fn start(cx: &mut Context) -> Result<()> {
    // The new type takes a moment to reach the part of EC2 that starts instances.
    let start = call("StartInstances")
        .retry_on("InvalidParameterValue: LaunchPlan instance type", minutes(2))
        .retry_on("IncorrectInstanceState", minutes(2));
    cx.send(&start, json!({"InstanceIds": [cx.id()]})).await?;
    // A start that fails later shows only as a new reason for being stopped.
    let earlier = cx.found["StateReason"].clone();
    let has_started = |found: &Json| match (found.text("State.Name"), found.text("StateReason.Message")) {
        ("stopped", reason) if !reason.is_empty() && found["StateReason"] != earlier => {
            Err(Error::Failed(format!("The instance did not start. AWS's reason: {reason}")))
        }
        (state, _) => Ok(state == "running"),
    };
    cx.wait_until("the instance to start", has_started).await
}

async fn modify(cx: &Context) -> Result<()> {
    let host_group = &["host_resource_group_arn"];
    let calls: [(&[&str], Call); 5] = [
        (&["instance_type"], call("ModifyInstanceAttribute").sends(&["instance_type"])),
        (user_data::BOTH, call("ModifyInstanceAttribute").adjust(&[], user_data::add_to_modify)),
        (&["cpu_options"], call("ModifyInstanceCpuOptions").adjust(&[], add_cpu_options)),
        (host_group, call("ModifyInstancePlacement").sends(host_group)),
        (
            &["capacity_reservation_specification"],
            call("ModifyInstanceCapacityReservationAttributes")
                .sends(&["capacity_reservation_specification"]),
        ),
    ];
    for (paths, call) in calls {
        if paths.iter().any(|path| cx.changed(path)) {
            cx.run(&call).await?;
        }
    }
    Ok(())
}

/// The two counts go together. Most types refuse any mention of nested virtualization.
fn add_cpu_options(cx: &Context, input: &mut Json) {
    input["CoreCount"] = cx.get("cpu_options.core_count").to_json();
    input["ThreadsPerCore"] = cx.get("cpu_options.threads_per_core").to_json();
    if cx.changed("cpu_options.nested_virtualization") {
        input["NestedVirtualization"] = cx.get("cpu_options.nested_virtualization").to_json();
    }
}
