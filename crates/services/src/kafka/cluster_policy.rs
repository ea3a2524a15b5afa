//! `aws_msk_cluster_policy`.

use engine::{Definition, Unique, call};
use planner::Rules;

use crate::common::policy;

pub fn define() -> Definition {
    // The policy of one cluster cannot become another's.
    let rules = policy::rules(Rules::default(), "policy").replaces("cluster_arn", true);
    let update = call("PutClusterPolicy")
        .sends(&["policy"])
        .along_with(&["current_version"])
        .member("current_version", "CurrentVersion")
        .repeat_gives("BadRequestException");
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("cluster_arn", "ClusterArn")
        .located_by("cluster_arn")
        .unique(Unique::refused(
            &["cluster_arn"],
            "BadRequestException: version",
            call("GetClusterPolicy").sends(&["cluster_arn"]),
        ))
        .holds_no_data()
        .gone_on(&["NotFoundException"])
        .create(call("PutClusterPolicy"))
        .read(call("GetClusterPolicy"))
        .update(update)
        .delete(call("DeleteClusterPolicy"))
}
