//! `aws_cloudwatch_query_definition`.

use engine::{Arn, Bulk, Definition, Error, Result, Unique, call};
use planner::Rules;
use planner::checks::matches;
use tfplugin::Value;

pub fn define() -> Definition {
    let is_name =
        matches(r"^([^:*/]+/?)*[^:*/]+$", "have no colon or asterisk, and neither start nor end with /");
    super::definition()
        .planned_by(Rules::default().check("name", is_name).check("log_group_names", super::is_group_name()))
        .identified_by("queryDefinitionId")
        .imported_by(parse_arn)
        .unlocated()
        .unique(Unique::ByToken)
        .put(|| call("PutQueryDefinition"))
        // Not by its name, which may have been changed by hand.
        .read(call("DescribeQueryDefinitions").at("queryDefinitions").implies(&["id"]))
        .picked_by(&["id"])
        .in_bulk(Bulk::kept("DescribeQueryDefinitions"))
        .delete(call("DeleteQueryDefinition"))
}

fn parse_arn(arn: &str) -> Result<Value> {
    match Arn::parse(arn).and_then(|arn| arn.resource.strip_prefix("query-definition:")) {
        Some(id) => Ok(Value::object([("id", id.into())])),
        None => Err(Error::Failed(format!(
            "{arn:?} is not arn:PARTITION:logs:REGION:ACCOUNT:query-definition:ID."
        ))),
    }
}
