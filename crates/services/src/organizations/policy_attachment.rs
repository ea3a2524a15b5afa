//! `aws_organizations_policy_attachment`.

use engine::{Definition, Unique, call};
use planner::is_set;

const KEY: &[&str] = &["target_id", "policy_id"];

pub fn define() -> Definition {
    let targets = || call("ListTargetsForPolicy").at("Targets").implies(&["target_id"]);
    super::definition()
        .joined_key(KEY, ":")
        .unlocated()
        .unique(Unique::refused(KEY, "DuplicatePolicyAttachmentException", targets()))
        .holds_no_data()
        .gone_on(&[
            "PolicyNotAttachedException",
            "PolicyNotFoundException",
            "TargetNotFoundException",
            super::NO_ORGANIZATION,
        ])
        .create(call("AttachPolicy"))
        .read(targets())
        .picked_by(&["target_id"])
        .delete(call("DetachPolicy").when(is_set("skip_destroy").not()))
        .local(&["skip_destroy"])
}
