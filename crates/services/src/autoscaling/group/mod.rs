//! `aws_autoscaling_group`: its lifecycle and plain settings. The modules hold its larger parts.

mod capacity;
mod launch;
mod plan;
mod refresh;
mod tags;
mod traffic;
mod warm_pool;

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SETTINGS: &[&str] = &[
    "availability_zone_distribution",
    "availability_zones",
    "capacity_rebalance",
    "capacity_reservation_specification",
    "context",
    "default_cooldown",
    "default_instance_warmup",
    "desired_capacity",
    "desired_capacity_type",
    "health_check_grace_period",
    "health_check_type",
    "instance_maintenance_policy",
    "launch_configuration",
    "launch_template",
    "max_instance_lifetime",
    "max_size",
    "min_size",
    "mixed_instances_policy",
    "placement_group",
    "protect_from_scale_in",
    "service_linked_role_arn",
    "termination_policies",
    "vpc_zone_identifier",
];
/// What AWS takes as the order to remove a number.
const REMOVED: i64 = -1;

pub fn define() -> Definition {
    let write = |operation| call(operation).adjust(&[], launch::tidy).adjust(&[], spell_zeros);
    let delete = call("DeleteAutoScalingGroup")
        .adjust(&[], |cx, input| input["ForceDelete"] = cx.get("force_delete").is_true().into())
        .blocked_by("ResourceInUse")
        .blocked_by("ScalingActivityInProgress");
    Definition::new(super::service())
        .planned_by(plan::rules())
        .named_by("name", "AutoScalingGroupName")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "AlreadyExists", describe().sends(&["name"])))
        // Its instances go with it.
        .holds_data()
        .gone_on(&["ValidationError: AutoScalingGroup name not found"])
        .create(write("CreateAutoScalingGroup").adjust(&["tag"], tags::add_to_create))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeAutoScalingGroups", "AutoScalingGroups.AutoScalingGroupName")
                .listed("MaxRecords", 100),
        )
        .update(write("UpdateAutoScalingGroup").sends_changed(SETTINGS).adjust(&[], spell_removals))
        .with(tags::declare)
        .with(traffic::declare)
        .update_with(&["suspended_processes"], resume)
        .with(refresh::declare)
        .with(capacity::declare)
        .with(warm_pool::declare)
        .update_with(&["enabled_metrics", "metrics_granularity"], change_metrics)
        // Last, since a group that cannot launch would never reach its capacity.
        .update_with(&["suspended_processes"], suspend)
        .before_delete(empty)
        .delete(delete.then_wait())
        .upgrade(0, |state| {
            state.insert(
                "ignore_failed_scaling_activities",
                state.get("ignore_failed_scaling_activities").is_true(),
            );
        })
        .local(&["force_delete"])
        .with(members)
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .derive("termination_policies", |cx| cx.found.all("TerminationPolicies").into_iter().collect())
        .derive("vpc_zone_identifier", |cx| cx.found.text("VPCZoneIdentifier").into())
}

pub fn plural() -> Definition {
    let sorted = |cx: &Context, member| {
        let mut texts: Vec<Value> = cx.found.all(member).into_iter().map(Value::from).collect();
        texts.sort();
        Value::List(texts)
    };
    Definition::new(super::service())
        .search_all(describe().adjust(&[], tags::rename_filters))
        .member("names", "AutoScalingGroupNames")
        .derive_several(&["arns", "names"], move |cx| {
            Value::object([
                ("arns", sorted(cx, "AutoScalingGroupARN")),
                ("names", sorted(cx, "AutoScalingGroupName")),
            ])
        })
}

fn describe() -> Call {
    call("DescribeAutoScalingGroups").at("AutoScalingGroups")
}

fn members(group: Definition) -> Definition {
    let joined =
        |subnets: &Value| subnets.items().iter().map(Value::text).collect::<Vec<_>>().join(",").into();
    let split =
        |subnets: &Json| subnets.text("").split(',').map(str::trim).filter(|id| !id.is_empty()).collect();
    group
        .member("enabled_metrics", "EnabledMetrics.Metric")
        .member("initial_lifecycle_hook", "LifecycleHookSpecificationList")
        .member("initial_lifecycle_hook.name", "LifecycleHookName")
        .unreadable(&["initial_lifecycle_hook"])
        .member("launch_configuration", "LaunchConfigurationName")
        .members_in("launch_template", &[("id", "LaunchTemplateId"), ("name", "LaunchTemplateName")])
        .member("load_balancers", "LoadBalancerNames")
        .member("protect_from_scale_in", "NewInstancesProtectedFromScaleIn")
        .member("suspended_processes", "SuspendedProcesses.ProcessName")
        .convert("vpc_zone_identifier", joined, split)
        .derive("metrics_granularity", |cx| {
            cx.found.at("EnabledMetrics.Granularity").as_str().unwrap_or("1Minute").into()
        })
        .derive("termination_policies", |cx| unless_default(cx, "termination_policies", json!(["Default"])))
        .derive("desired_capacity_type", |cx| match cx.prior.get("arn").is_set() {
            true => unless_default(cx, "desired_capacity_type", json!("units")),
            false => cx.get("desired_capacity_type").clone(),
        })
}

/// A setting is cleared by sending its default, which AWS then reports.
fn unless_default(cx: &Context, attribute: &str, default: Json) -> Value {
    let is_cleared = cx.prior.get(attribute).is_zero() && cx.get(attribute).to_json() == default;
    match is_cleared {
        true if default.is_array() => Value::List(Vec::new()),
        true => cx.prior.get(attribute).clone(),
        false => cx.get(attribute).clone(),
    }
}

fn spell_zeros(cx: &Context, input: &mut Json) {
    if cx.creating {
        // As with the peer, so that the group starts at its minimum.
        if input["DesiredCapacity"] == 0 {
            input["DesiredCapacity"] = Json::Null;
        }
        input["DefaultInstanceWarmup"] = cx.config.get("default_instance_warmup").to_json();
    } else if cx.changed("health_check_type") {
        input["HealthCheckGracePeriod"] = cx.get("health_check_grace_period").to_json();
    }
}

fn spell_removals(cx: &Context, input: &mut Json) {
    let no_policy = json!({"MinHealthyPercentage": REMOVED, "MaxHealthyPercentage": REMOVED});
    let removals = [
        ("context", "Context", Json::Null),
        ("default_instance_warmup", "DefaultInstanceWarmup", json!(REMOVED)),
        ("desired_capacity_type", "DesiredCapacityType", json!("units")),
        ("instance_maintenance_policy", "InstanceMaintenancePolicy", no_policy),
        ("launch_configuration", "LaunchConfigurationName", Json::Null),
        ("termination_policies", "TerminationPolicies", json!(["Default"])),
    ];
    for (attribute, member, removal) in removals {
        let written = cx.config.get(attribute);
        if !input[member].is_null() && written.is_zero() && *written != 0.into() {
            input[member] = removal;
        }
    }
}

/// Sends a list, unless it is empty, which AWS would take to mean everything.
async fn send_some(cx: &Context, operation: &'static str, member: &str, items: Vec<&Value>) -> Result<()> {
    if !items.is_empty() {
        let mut input = json!({"AutoScalingGroupName": cx.id()});
        input[member] = items.into_iter().map(Value::to_json).collect();
        cx.call(operation, input).await?;
    }
    Ok(())
}

async fn resume(cx: Context) -> Result<()> {
    send_some(&cx, "ResumeProcesses", "ScalingProcesses", cx.removed("suspended_processes")).await
}

async fn suspend(cx: Context) -> Result<()> {
    send_some(&cx, "SuspendProcesses", "ScalingProcesses", cx.added("suspended_processes")).await
}

async fn change_metrics(cx: Context) -> Result<()> {
    send_some(&cx, "DisableMetricsCollection", "Metrics", cx.removed("enabled_metrics")).await?;
    if cx.get("enabled_metrics").is_set() {
        let enable = call("EnableMetricsCollection").adjust(&[], |cx, input| {
            input["Metrics"] = cx.get("enabled_metrics").to_json();
            input["Granularity"] = cx.text("metrics_granularity").into();
        });
        cx.run(&enable).await?;
    }
    Ok(())
}

/// Null if the group is gone.
async fn current(cx: &Context) -> Result<Json> {
    Ok(cx.run(&describe()).await?.at("AutoScalingGroups").clone())
}

async fn empty(cx: Context) -> Result<()> {
    let group = current(&cx).await?;
    if !group["WarmPoolConfiguration"].is_null() {
        warm_pool::delete(&cx).await?;
    }
    if group.is_null() || cx.get("force_delete").is_true() {
        return Ok(());
    }
    capacity::drain(&cx, &group).await
}
