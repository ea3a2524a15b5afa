//! `aws_cloudwatch_log_subscription_filter`.

use engine::{Definition, call};
use tfplugin::Value;

use crate::common::hash;

pub fn define() -> Definition {
    super::filter(("DescribeSubscriptionFilters", "subscriptionFilters"), id, "|")
        .put(|| call("PutSubscriptionFilter"))
        .delete(call("DeleteSubscriptionFilter"))
}

/// Only to match the peer: the id says nothing but the group.
fn id(filter: &Value) -> String {
    format!("cwlsf-{}", hash::of(&format!("{}-", filter.get("log_group_name").text())))
}
