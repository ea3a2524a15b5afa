//! `aws_cloudwatch_event_api_destination`.

use engine::{Definition, Unique, call};
use planner::Rules;

const SETTINGS: &[&str] = &[
    "connection_arn",
    "description",
    "http_method",
    "invocation_endpoint",
    "invocation_rate_limit_per_second",
];

pub fn define() -> Definition {
    let describe = || call("DescribeApiDestination");
    super::definition()
        .planned_by(Rules::default().check("name", super::starts_as_name()))
        .named_by("name", "Name")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, describe().sends(&["name"])))
        .holds_no_data()
        .create(call("CreateApiDestination"))
        .read(describe())
        .update(call("UpdateApiDestination").sends(SETTINGS))
        .delete(call("DeleteApiDestination"))
        .member("arn", "ApiDestinationArn")
}
