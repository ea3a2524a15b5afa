//! `aws_cloudwatch_log_stream`.

use engine::{Definition, Unique, call, ids};
use planner::Rules;
use planner::checks::matches;

use super::IN_GROUP;

pub fn define() -> Definition {
    let describe = || call("DescribeLogStreams").at("logStreams").member("name", "logStreamNamePrefix");
    let is_name = matches("^[^:]{1,512}$", "be 1 to 512 characters, with no colon");
    super::definition()
        .planned_by(Rules::default().check("name", is_name))
        .keyed_by(IN_GROUP, ids::joined(&["name"], ""), ids::split(IN_GROUP, ":"))
        .located_by("arn")
        .unique(Unique::refused(&["name", "log_group_name"], "ResourceAlreadyExistsException", describe()))
        .holds_data()
        .create(call("CreateLogStream"))
        .read(describe())
        .picked_by(&["name"])
        .delete(call("DeleteLogStream"))
        .member("name", "logStreamName")
}
