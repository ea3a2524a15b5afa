//! `aws_msk_configuration`, and its data source.

use engine::{Call, Context, Definition, Result, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use crate::common::base64_text;

const PROPERTIES: &str = "server_properties";

pub fn define() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().unknown_after(PROPERTIES, &["latest_revision"]))
        .identified_by("Arn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ConflictException", all()))
        // Clusters may still run its earlier revisions.
        .holds_data()
        .gone_on(&["NotFoundException", "BadRequestException: Configuration ARN does not exist"])
        .create(call("CreateConfiguration"))
        .read(call("DescribeConfiguration").member("description", "LatestRevision.Description"))
        .side_read_with(&[PROPERTIES], read_revision)
        .update(call("UpdateConfiguration").sends(&["description", PROPERTIES]))
        .delete(call("DeleteConfiguration").then_wait())
        .convert(PROPERTIES, base64_text::to_aws, base64_text::from_aws)
        .member("latest_revision", "LatestRevision.Revision")
}

pub fn lookup() -> Definition {
    define().as_data_source().search(all().implies(&["name"])).picked_by(&["name"])
}

fn all() -> Call {
    call("ListConfigurations").at("Configurations")
}

async fn read_revision(cx: Context) -> Result<Value> {
    let input = json!({"Arn": cx.text("arn"), "Revision": cx.get("latest_revision").to_json()});
    let reply = cx.call("DescribeConfigurationRevision", input).await?;
    Ok(Value::object([(PROPERTIES, base64_text::from_aws(&reply["ServerProperties"]))]))
}
