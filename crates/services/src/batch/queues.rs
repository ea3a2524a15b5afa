//! `aws_batch_job_queue`, `aws_batch_scheduling_policy`, and their data sources.

use std::time::Duration;

use engine::{Bulk, Context, Definition, Error, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use crate::common::changes::in_earlier_order;

const ORDER: &str = "compute_environment_order";
const POLICY: &str = "scheduling_policy_arn";
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(10)), ("update", minutes(10)), ("delete", minutes(10))];

pub fn job_queue() -> Definition {
    let describe = || call("DescribeJobQueues").at("jobQueues");
    let namesake = describe().sends(&["name"]).member("name", "jobQueues");
    let update = call("UpdateJobQueue")
        .sends(&[ORDER, "job_state_time_limit_action", "priority", POLICY, "state"])
        .adjust(&[], |cx, input| input["jobQueue"] = cx.text("name").into());
    super::definition()
        .planned_by(
            Rules::default()
                .times_out_after(TIMEOUTS)
                .check("name", super::name())
                .ignore_case("state")
                .in_place(&["job_state_time_limit_action.state"]),
        )
        .identified_by("jobQueueArn")
        .unique(Unique::refused(&["name"], super::EXISTS, namesake))
        .holds_data()
        .status(super::STATUS)
        .create(call("CreateJobQueue"))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeJobQueues", "jobQueues.jobQueueArn").asked_in("jobQueues"))
        .update_when(loses_its_policy, refuse_to_lose_policy)
        .update(update.then_wait())
        .before_delete(|cx| super::disable(cx, call("UpdateJobQueue")))
        .delete(call("DeleteJobQueue").then_wait())
        .member("id", "jobQueue")
        .derive(ORDER, |cx| {
            in_earlier_order(cx.get(ORDER), cx.prior.get(ORDER), |it| it.get("order").clone())
        })
        .upgrade(0, |state| {
            if state.get(POLICY).is_zero() {
                state.insert(POLICY, Value::Null);
            }
        })
        .upgrade(1, number_environments)
}

pub fn job_queue_lookup() -> Definition {
    job_queue().as_data_source().search(call("DescribeJobQueues").at("jobQueues").member("name", "jobQueues"))
}

fn loses_its_policy(cx: &Context) -> bool {
    cx.prior.get(POLICY).is_set() && !cx.get(POLICY).is_set()
}

async fn refuse_to_lose_policy(_: Context) -> Result<()> {
    Err(Error::failed("AWS cannot remove a queue's scheduling policy. Put it back, or apply with -replace."))
}

/// Earlier versions also had a plain list of ARNs.
fn number_environments(state: &mut Value) {
    let listed = state.get("compute_environments").items().iter().enumerate();
    let order: Value =
        listed.map(|(order, arn)| json!({"compute_environment": arn.text(), "order": order})).collect();
    if order.is_set() {
        state.insert(ORDER, order);
    }
}

pub fn scheduling_policy() -> Definition {
    let namesakes =
        call("DescribeSchedulingPolicies").at("schedulingPolicies").adjust(&["name"], |cx, input| {
            input["arns"] =
                json!([cx.arn("batch", cx.account(), &format!("scheduling-policy/{}", cx.text("name")))]);
        });
    let share = checks::matches(
        r"^[0-9A-Za-z]{0,254}[0-9A-Za-z*]?$",
        "be up to 255 letters and digits, and * only at its end",
    );
    let rules = Rules::default()
        .check("name", super::name())
        .check("fair_share_policy.share_distribution.share_identifier", share);
    super::definition()
        .planned_by(rules)
        .identified_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, namesakes.tolerate("ClientException")))
        .holds_no_data()
        .create(call("CreateSchedulingPolicy"))
        .read(call("DescribeSchedulingPolicies").at("schedulingPolicies"))
        .update(call("UpdateSchedulingPolicy").sends(&["fair_share_policy"]))
        .delete(call("DeleteSchedulingPolicy"))
}

pub fn scheduling_policy_lookup() -> Definition {
    scheduling_policy().as_data_source()
}
