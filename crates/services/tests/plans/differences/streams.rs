//! Deliberate differences in the rules of the types for streams, workflows and their stores.

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] = &[
    ("unknown destination", unknown_destination),
    ("default left out", default_left_out),
    ("nameless machine", nameless_machine),
    ("nothing left out", nothing_left_out),
    ("definition in no region", definition_in_no_region),
];

/// The peer cannot plan a delivery stream whose kind of destination is not known yet.
fn unknown_destination(it: &Evidence) -> bool {
    it.subject.family == "aws_kinesis_firehose_delivery_stream"
        && it.only_peer_fails()
        && it.case.config.get("destination").is_unknown()
}

/// AWS reports these when they are left out, so the peer plans their removal for ever.
fn default_left_out(it: &Evidence) -> bool {
    let defaults =
        [("logging_configuration.level", "OFF"), ("encryption_configuration.type", "AWS_OWNED_KEY")];
    it.subject.family == "aws_sfn_state_machine"
        && defaults.iter().any(|(path, value)| it.is_plan_of(path) && it.mismatch.ours.text() == *value)
}

/// The peer takes a name that it has yet to learn for a change, but AWS gives no machine without one.
fn nameless_machine(it: &Evidence) -> bool {
    it.subject.family == "aws_sfn_state_machine"
        && it.case.prior.get("name").is_zero()
        && (it.is_plan_of("revision_id") || it.is_plan_of("state_machine_version_arn"))
}

/// The peer plans an empty `not_resources` as unknown, though AWS adds nothing to it.
fn nothing_left_out(it: &Evidence) -> bool {
    it.subject.family == "aws_backup_selection"
        && it.is_plan_of("not_resources")
        && it.case.prior.is_null()
        && it.mismatch.ours.is_zero()
}

/// Both ask AWS to check a definition, which the planner alone does not.
fn definition_in_no_region(it: &Evidence) -> bool {
    it.subject.family == "aws_sfn_state_machine"
        && it.only_peer_fails()
        && planner::checks::region(it.case.config.get("region")).is_err()
        && it.case.config.get("region").is_set()
}
