//! `aws_sns_topic_data_protection_policy`.

use engine::{Definition, Unique, call};
use planner::Rules;

use crate::common::json;

pub fn define() -> Definition {
    super::definition()
        .planned_by(json::rules(Rules::default(), "policy"))
        .named_by("arn", "ResourceArn")
        .located_by("arn")
        .unique(Unique::Upsert(&["arn"]))
        .put(|| call("PutDataProtectionPolicy"))
        .read(call("GetDataProtectionPolicy").member("id", "ResourceArn"))
        .gone_without("DataProtectionPolicy")
        .delete(call("PutDataProtectionPolicy").with("DataProtectionPolicy", ""))
        .member("policy", "DataProtectionPolicy")
        .derive("id", |cx| cx.id().into())
        .with(|topic| json::document(topic, "policy"))
}
