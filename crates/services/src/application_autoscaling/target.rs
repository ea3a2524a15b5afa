//! `aws_appautoscaling_target`.

use engine::{Bulk, Definition, Dependants, Unique, call};

use super::{NOT_FOUND, TARGET};

const WHY_NO_TAGS: &str = "AWS gave no ARN to scalable targets made before March 2023, and cannot tag one without it. \
    To get one, replace the target with `terraform apply -replace`. Its policies and scheduled actions are put back.";

pub fn define() -> Definition {
    let register = || call("RegisterScalableTarget");
    Definition::new(super::service())
        .keyed_by(TARGET, |target| target.get("resource_id").text().to_owned(), super::parse_target_id)
        .located_by("arn")
        .unique(Unique::Upsert(TARGET))
        .gone_on(&[NOT_FOUND, "ResourceNotFoundException"])
        .create(register().refuses_tags_with("ValidationException: TagResource"))
        .read(call("DescribeScalableTargets").at("ScalableTargets"))
        .in_bulk(Bulk::by_ids("DescribeScalableTargets", "ScalableTargets.ResourceId"))
        .narrow(super::on_this_target)
        .update(register().sends(&["max_capacity", "min_capacity", "role_arn", "suspended_state"]))
        .delete(call("DeregisterScalableTarget").then_wait())
        .member("arn", "ScalableTargetARN")
        .untaggable_without("arn", WHY_NO_TAGS)
        .takes_with_it(Dependants {
            list: call("DescribeScalingPolicies").at("ScalingPolicies"),
            put: call("PutScalingPolicy"),
            name_member: "PolicyName",
            arn_member: "PolicyARN",
        })
        .takes_with_it(Dependants {
            list: call("DescribeScheduledActions").at("ScheduledActions"),
            put: call("PutScheduledAction"),
            name_member: "ScheduledActionName",
            arn_member: "ScheduledActionARN",
        })
}
