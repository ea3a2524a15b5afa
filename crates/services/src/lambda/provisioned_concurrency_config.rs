//! `aws_lambda_provisioned_concurrency_config`.

use engine::{Definition, Status, Unique, call, ids};
use planner::{Rules, checks, is_set};

const KEY: &[&str] = &["function_name", "qualifier"];
const COUNT: &str = "provisioned_concurrent_executions";

pub fn define() -> Definition {
    let put = || super::patient("PutProvisionedConcurrencyConfig");
    let rules =
        Rules::default().check("function_name", checks::not_zero).check("qualifier", checks::not_zero);
    super::definition()
        .planned_by(rules)
        .joined_key(KEY, ",")
        .located_by_shared("function_name")
        .unique(Unique::Upsert(KEY))
        .gone_on(&[super::GONE, "ProvisionedConcurrencyConfigNotFoundException"])
        .status(Status {
            at: "Status",
            ready: &["READY"],
            failed: &["FAILED"],
            gone: &[],
            reason_at: "StatusReason",
        })
        .create(put())
        .read(call("GetProvisionedConcurrencyConfig"))
        .update(put().sends(&[COUNT]).then_wait())
        .delete(super::patient("DeleteProvisionedConcurrencyConfig").when(is_set("skip_destroy").not()))
        .local(&["skip_destroy"])
        // What AWS has failed to allocate is planned again.
        .members(&[
            (COUNT, "AllocatedProvisionedConcurrentExecutions"),
            (COUNT, "ProvisionedConcurrentExecutions"),
        ])
        .upgrade(0, |state| state.insert("id", ids::joined(KEY, ",")(state)))
}
