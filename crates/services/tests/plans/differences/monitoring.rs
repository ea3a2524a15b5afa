//! Deliberate differences in the rules of CloudWatch's, SNS's and Systems Manager's types.

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("fixed detector", fixed_detector),
    ("fixed activation tags", fixed_tags),
    ("unknown delimiter", unknown_delimiter),
    ("unknown delivery setting", unknown_delivery_setting),
];

/// No call changes a detector's name or groups. The peer plans an update that changes neither.
fn fixed_detector(it: &Evidence) -> bool {
    it.subject.family == "aws_cloudwatch_log_anomaly_detector"
        && it.mismatch.aspect == Aspect::Replace
        && ["detector_name", "log_group_arn_list"].contains(&it.mismatch.path.as_str())
}

/// No call changes an activation's tags. After a change of default tags, the peer plans one for ever.
fn fixed_tags(it: &Evidence) -> bool {
    it.subject.family == "aws_ssm_activation"
        && it.is_plan_of("tags_all")
        && it.ours.state.get("tags_all") == it.case.prior.get("tags_all")
}

/// The peer plans a delivery's prior delimiter for one that is not known yet.
fn unknown_delimiter(it: &Evidence) -> bool {
    it.is_plan_of("field_delimiter") && it.case.config.get("field_delimiter").is_unknown()
}

/// The peer overlooks members of a subscription's delivery policy that it does not know. We send what is written.
fn unknown_delivery_setting(it: &Evidence) -> bool {
    it.subject.family == "aws_sns_topic_subscription"
        && it.is_plan_of("delivery_policy")
        && it.mismatch.theirs == *it.case.prior.get("delivery_policy")
        && [&it.mismatch.ours, &it.mismatch.theirs].iter().any(|policy| policy.text().contains(r#""a":"#))
}
