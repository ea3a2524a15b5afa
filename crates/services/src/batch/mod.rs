//! AWS Batch.

mod compute_environment;
mod job_definition;
mod job_properties;
mod queues;

use engine::{
    Context, Definition, Entry, JsonExt, Result, Service, Status, Tagging, data, minutes, resource,
};
use planner::checks;
use tfplugin::Value;

pub static TYPES: [Entry; 8] = [
    resource(&["aws_batch_compute_environment"], compute_environment::define),
    data(&["aws_batch_compute_environment"], compute_environment::lookup),
    resource(&["aws_batch_job_definition"], job_definition::define),
    data(&["aws_batch_job_definition"], job_definition::lookup),
    resource(&["aws_batch_job_queue"], queues::job_queue),
    data(&["aws_batch_job_queue"], queues::job_queue_lookup),
    resource(&["aws_batch_scheduling_policy"], queues::scheduling_policy),
    data(&["aws_batch_scheduling_policy"], queues::scheduling_policy_lookup),
];

const EXISTS: &str = "ClientException: already exists";
const STATUS: Status = Status {
    at: "status",
    ready: &["VALID"],
    failed: &["INVALID"],
    gone: &["DELETED"],
    reason_at: "statusReason",
};

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "resourceArn", "tags");
    let unseen = &const { [("ClientException: is being modified", minutes(5))] };
    Definition::new(Service { name: "batch", tagging: Some(tagging), unseen })
        .located_by("arn")
        .gone_on(&["ClientException: does not exist"])
}

fn name() -> impl Fn(&Value) -> checks::Outcome {
    checks::matches(r"^[0-9A-Za-z][\w-]{0,127}$", "be up to 128 letters, digits, hyphens and underscores")
}

/// AWS deletes an environment or a queue only once it is disabled. An invalid one can be deleted too.
async fn disable(cx: Context, update: engine::Call) -> Result<()> {
    cx.run(&update.with("state", "DISABLED")).await?;
    let is_done =
        |it: &serde_json::Value| Ok(it.text("state") == "DISABLED" && it.text("status") != "UPDATING");
    cx.clone().wait_until("it to be disabled", is_done).await
}
