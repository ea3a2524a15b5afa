//! The plan rules of `aws_lambda_event_source_mapping`.

use std::collections::BTreeSet;

use engine::Arn;
use planner::checks::{self, between, either};
use planner::{Change, Rules};
use tfplugin::Value;

use crate::common::time;
use crate::lambda::names;

pub fn rules() -> Rules {
    Rules::default()
        .ignore_if("function_name", |name| name.old.is_set() && names::same_function(name.old, name.new))
        .check("maximum_record_age_in_seconds", either(between(-1..=-1), between(60..=604_800)))
        .check("starting_position_timestamp", checks::rfc3339)
        .same_when("starting_position_timestamp", time::same)
        .same_when("self_managed_event_source.endpoints", same_endpoints)
        .optional_block("destination_config")
        .ignore_if("batch_size", is_default_batch_size)
}

pub fn default_batch_size(source: &Value) -> i64 {
    if Arn::parse(source.text()).is_some_and(|arn| arn.service == "sqs") { 10 } else { 100 }
}

fn is_default_batch_size(size: &Change) -> bool {
    size.new.is_zero() && size.old.int() == default_batch_size(&size.get("event_source_arn"))
}

/// AWS returns the brokers in any order.
fn same_endpoints(old: &Value, new: &Value) -> bool {
    let hosts = |endpoints: &Value| {
        let entries = endpoints.entries().iter();
        let pairs = entries
            .flat_map(|(kind, hosts)| hosts.text().split(',').map(move |host| format!("{kind} {host}")));
        pairs.collect::<BTreeSet<_>>()
    };
    hosts(old) == hosts(new)
}
