//! `aws_sns_sms_preferences`.

use engine::{Definition, call};
use planner::{Rules, checks};
use serde_json::Value as Json;

const SETTINGS: &[(&str, &str)] = &[
    ("default_sender_id", "attributes.DefaultSenderID"),
    ("default_sms_type", "attributes.DefaultSMSType"),
    ("delivery_status_iam_role_arn", "attributes.DeliveryStatusIAMRole"),
    ("delivery_status_success_sampling_rate", "attributes.DeliveryStatusSuccessSamplingRate"),
    ("monthly_spend_limit", "attributes.MonthlySpendLimit"),
    ("usage_report_s3_bucket", "attributes.UsageReportS3Bucket"),
];

pub fn define() -> Definition {
    let attributes = SETTINGS.iter().map(|(attribute, _)| *attribute).collect::<Vec<_>>().leak();
    let defaults: Json =
        SETTINGS.iter().map(|(_, member)| (member.trim_start_matches("attributes."), "")).collect();
    let rules = Rules::default()
        .check("delivery_status_success_sampling_rate", |rate| {
            // As with the peer, what is no number is left for AWS to refuse.
            checks::must(
                (0..=100).contains(&rate.text().parse::<i64>().unwrap_or_default()),
                "be from 0 to 100",
            )
        })
        .check("monthly_spend_limit", |limit| checks::must(limit.int() >= 0, "not be negative"));
    super::definition()
        .planned_by(rules)
        .singleton(|_| "aws_sns_sms_id".to_owned())
        .not_importable()
        .unlocated()
        .create(call("SetSMSAttributes"))
        .read(call("GetSMSAttributes"))
        .update(call("SetSMSAttributes").sends_changed(attributes))
        .delete(call("SetSMSAttributes").with("attributes", defaults))
        .members(SETTINGS)
}
