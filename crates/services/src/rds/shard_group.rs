//! `aws_rds_shard_group`.

use engine::{Definition, Status, Unique, call, minutes};
use planner::Rules;
use planner::checks::matches;

use super::cluster::patiently;

const NAME: &[&str] = &["db_shard_group_identifier"];
const BUSY: &str = "InvalidDBShardGroupState";
const STATUS: Status =
    Status { at: "Status", ready: &["available"], failed: &["failed"], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    let name =
        matches("^[A-Za-z](-?[0-9A-Za-z])*$", "be letters, digits and single inner hyphens, a letter first");
    let timeouts = &const { [("create", minutes(45)), ("update", minutes(45)), ("delete", minutes(45))] };
    let describe = || call("DescribeDBShardGroups").at("DBShardGroups");
    let modify = patiently(call("ModifyDBShardGroup"))
        .sends(&["compute_redundancy", "max_acu", "min_acu"])
        .retry_on(BUSY, minutes(5))
        .then_wait();
    Definition::new(super::service())
        .planned_by(Rules::default().check("db_shard_group_identifier", name).times_out_after(timeouts))
        .identified_as("db_shard_group_identifier", "DBShardGroupIdentifier")
        .located_by("arn")
        .unique(Unique::refused(NAME, "DBShardGroupAlreadyExists", describe()))
        .holds_data()
        .gone_on(&["DBShardGroupNotFound"])
        .status(STATUS)
        .create(patiently(call("CreateDBShardGroup")))
        .read(describe())
        .update(modify)
        .delete(patiently(call("DeleteDBShardGroup")).retry_on(BUSY, minutes(5)).then_wait())
        .member("arn", "DBShardGroupArn")
}
