//! `aws_sfn_activity`, and its data source.

use engine::{Definition, Unique, call};
use planner::Rules;
use serde_json::json;

pub fn define() -> Definition {
    super::definition()
        .planned_by(Rules::default().optional_block("encryption_configuration"))
        .identified_by("activityArn")
        .located_by("arn")
        .unique(Unique::adopted(&["name"], "ActivityAlreadyExists", call("ListActivities").at("activities")))
        .holds_no_data()
        .gone_on(&["ActivityDoesNotExist"])
        .create(call("CreateActivity"))
        .read(call("DescribeActivity"))
        .unchangeable(&["encryption_configuration"])
        .delete(call("DeleteActivity"))
        .member("arn", "activityArn")
}

pub fn lookup() -> Definition {
    let by_name = call("ListActivities").at("activities").via(&["arn", "name"], |cx, input| async move {
        if !cx.get("arn").is_set() {
            return cx.call("ListActivities", input).await;
        }
        let activity = cx.call("DescribeActivity", json!({"activityArn": cx.text("arn")})).await?;
        Ok(json!({"activities": [activity]}))
    });
    define().as_data_source().search(by_name).picked_by(&["name"])
}
