//! `aws_mskconnect_worker_configuration`, and its data source.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use crate::common::base64_text;

const CONTENT: &str = "properties_file_content";

pub fn define() -> Definition {
    Definition::new(super::service())
        // The content may be written in Base64, or plainly.
        .planned_by(Rules::default().normalise(CONTENT, |content| base64_text::from_aws(&content.to_json())))
        .identified_by("workerConfigurationArn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ConflictException", namesakes()))
        .holds_no_data()
        .gone_on(&["NotFoundException"])
        .create(call("CreateWorkerConfiguration"))
        .read(call("DescribeWorkerConfiguration").under("latestRevision"))
        .delete(call("DeleteWorkerConfiguration").then_wait())
        .convert(CONTENT, base64_text::to_aws, base64_text::from_aws)
        .member("latest_revision", "latestRevision.revision")
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .search(namesakes())
        .picked_by(&["name"])
        .side_read_with(&[CONTENT], read_content)
        .derive("id", |cx| cx.found.text("name").into())
}

fn namesakes() -> Call {
    call("ListWorkerConfigurations").at("workerConfigurations").sends(&["name"]).member("name", "namePrefix")
}

async fn read_content(cx: Context) -> Result<Value> {
    let input = json!({"workerConfigurationArn": cx.found["workerConfigurationArn"]});
    let reply = cx.call("DescribeWorkerConfiguration", input).await?;
    Ok(Value::object([(CONTENT, base64_text::from_aws(reply.at("latestRevision.propertiesFileContent")))]))
}
