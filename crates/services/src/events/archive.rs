//! `aws_cloudwatch_event_archive`.

use engine::{Definition, Status, Unique, call};
use planner::Rules;

use crate::common::json;

const SETTINGS: &[&str] = &["description", "event_pattern", "kms_key_identifier", "retention_days"];

pub fn define() -> Definition {
    let describe = || call("DescribeArchive");
    let rules = Rules::default().check("name", super::is_name()).check("kms_key_identifier", super::is_key());
    super::definition()
        .planned_by(super::rule::with_pattern(rules, json::normalise))
        .named_by("name", "ArchiveName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, describe().sends(&["name"])))
        .holds_data()
        .status(Status {
            at: "State",
            ready: &["ENABLED", "DISABLED"],
            failed: &["CREATE_FAILED", "UPDATE_FAILED"],
            gone: &[],
            reason_at: "StateReason",
        })
        .create(call("CreateArchive"))
        .read(describe())
        .update(call("UpdateArchive").sends(SETTINGS).then_wait())
        .delete(call("DeleteArchive"))
}
