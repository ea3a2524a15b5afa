//! `aws_ecs_capacity_provider`.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use planner::{Draft, Rules, checks};
use serde_json::Value as Json;
use tfplugin::Diagnostic;

use crate::common::input::{edit_each, fill_in};

const GROUP: &str = "auto_scaling_group_provider";
const MANAGED: &str = "managed_instances_provider";
const REQUIREMENTS: &str = "managed_instances_provider.instance_launch_template.instance_requirements";
const NOT_FOUND: &str = "ClientException: capacity provider does not exist";

pub fn define() -> Definition {
    let describe = || super::with_tags("DescribeCapacityProviders").at("capacityProviders");
    let namesake = describe().sends(&["name"]).member("name", "capacityProviders");
    let update = call("UpdateCapacityProvider")
        .sends_whole(&[GROUP, MANAGED])
        .along_with(&["cluster", "name"])
        .adjust(&["id"], written_zeros)
        .via(&[], update);
    super::definition()
        .planned_by(rules())
        .identified_by("capacityProviderArn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ClientException: already exists", namesake))
        .holds_no_data()
        .gone_on(&[NOT_FOUND])
        .status(Status {
            at: "status",
            ready: &["ACTIVE"],
            gone: &["INACTIVE"],
            reason_at: "updateStatusReason",
            ..Status::default()
        })
        .allowed(minutes(20))
        .create(call("CreateCapacityProvider").at("capacityProvider").adjust(&[], written_zeros))
        .read(describe().member("id", "capacityProviders"))
        .update(update)
        .delete(call("DeleteCapacityProvider").member("id", "capacityProvider").via(&[], delete))
}

/// A delay of 0 scales in at once, and a maximum of 0 rules accelerators out.
fn written_zeros(cx: &Context, input: &mut Json) {
    let delay = cx.config.at("managed_instances_provider.infrastructure_optimization.scale_in_after");
    if !delay.is_null() {
        fill_in(
            input,
            "managedInstancesProvider.infrastructureOptimization",
            "scaleInAfter",
            delay.to_json(),
        );
    }
    let most = cx.config.at(REQUIREMENTS).at("accelerator_count.max");
    if !most.is_null() {
        let count = "managedInstancesProvider.instanceLaunchTemplate.instanceRequirements.acceleratorCount";
        edit_each(input, count, &mut |count| count["max"] = most.to_json());
    }
}

async fn update(mut cx: Context, input: Json) -> Result<Json> {
    let reply =
        cx.send(&call("UpdateCapacityProvider").blocked_by("UpdateInProgressException"), input).await?;
    let is_done = |provider: &Json| match provider.text("updateStatus") {
        "UPDATE_FAILED" => Err(failure(provider)),
        status => Ok(status != "UPDATE_IN_PROGRESS"),
    };
    cx.wait_until("the update to end", is_done).await?;
    Ok(reply)
}

/// A provider that a cluster still uses stays, and says why.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("DeleteCapacityProvider", input).await?;
    let describe = call("DescribeCapacityProviders").member("id", "capacityProviders").tolerate(NOT_FOUND);
    let mut patience = cx.patience("the capacity provider to go");
    loop {
        match cx.run(&describe).await?.at("capacityProviders") {
            provider if provider.is_null() || provider["status"] == "INACTIVE" => return Ok(reply),
            provider if provider["updateStatus"] == "DELETE_FAILED" => return Err(failure(provider)),
            _ => patience.pause().await?,
        }
    }
}

fn failure(provider: &Json) -> Error {
    let (status, reason) = (provider.text("updateStatus"), provider.text("updateStatusReason"));
    Error::Failed(format!("Its status became {status:?}. AWS's reason: {reason}"))
}

fn rules() -> Rules {
    let instance_type = || checks::matches(r"^[A-Za-z0-9.*-]+$", "hold only letters, digits, . - and *");
    Rules::default()
        .check("cluster", super::name())
        .check(&format!("{REQUIREMENTS}.allowed_instance_types"), instance_type())
        .check(&format!("{REQUIREMENTS}.excluded_instance_types"), instance_type())
        .rule(check_kind)
}

fn check_kind(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let [has_group, is_managed] = [GROUP, MANAGED].map(|block| draft.get(block).is_set());
    let cluster = draft.get("cluster");
    if [GROUP, MANAGED].iter().any(|block| draft.get(block).is_unknown()) {
        Ok(())
    } else if has_group == is_managed {
        Err(checks::invalid(GROUP, format!("Set exactly one of {GROUP} and {MANAGED}.")))
    } else if !cluster.is_unknown() && cluster.is_set() != is_managed {
        Err(checks::invalid("cluster", format!("Set cluster with {MANAGED}, and only then.")))
    } else {
        Ok(())
    }
}
