//! `aws_ssm_association`.

use std::time::Duration;

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::Rules;
use planner::checks::matches;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const WAIT: &str = "wait_for_success_timeout_seconds";
const HELD: &str = "AssociationDescription";

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("association_name", matches(r"^[\w.-]{3,128}$", "be 3 to 128 letters, digits and . _ -"))
        .check(
            "document_version",
            matches(r"^(\$LATEST|\$DEFAULT|[1-9]\d*)$", "be a version, $LATEST or $DEFAULT"),
        )
        .check(
            "max_concurrency",
            matches(r"^([1-9]\d*|[1-9]\d?%|100%)$", "be a number or a percentage above 0"),
        )
        .check("max_errors", matches(r"^(0|[1-9]\d*|[1-9]?\d%|100%)$", "be a number or a percentage"));
    Definition::new(super::service("Association"))
        .planned_by(rules)
        .identified_by("AssociationId")
        .located_by("arn")
        .unique(Unique::Not)
        .gone_on(&["AssociationDoesNotExist"])
        .create(call("CreateAssociation").at(HELD))
        .after_create(&[], wait_for_success)
        .read(call("DescribeAssociation").at(HELD))
        .listed_by(call("ListAssociations").at("Associations"))
        .update(call("UpdateAssociation").sends_all())
        .delete(call("DeleteAssociation"))
        .member("output_location", "OutputLocation.S3Location")
        .members_in(
            "output_location",
            &[
                ("s3_bucket_name", "OutputS3BucketName"),
                ("s3_key_prefix", "OutputS3KeyPrefix"),
                ("s3_region", "OutputS3Region"),
            ],
        )
        .convert("parameters", each_as_list, each_joined)
        .derive("arn", |cx| cx.arn("ssm", cx.account(), &format!("association/{}", cx.id())).into())
        .local(&[WAIT])
        .upgrade(0, |state| state.insert("id", state.get("association_id").clone()))
}

fn each_as_list(parameters: &Value) -> Json {
    parameters.entries().iter().map(|(name, value)| (name.clone(), json!([value.text()]))).collect()
}

fn each_joined(parameters: &Json) -> Value {
    let joined =
        |values: &Json| values.all("").into_iter().filter_map(Json::as_str).collect::<Vec<_>>().join(",");
    Value::object(
        parameters.as_object().into_iter().flatten().map(|(name, values)| (name, joined(values).into())),
    )
}

async fn wait_for_success(mut cx: Context) -> Result<()> {
    let seconds = u64::try_from(cx.get(WAIT).int()).unwrap_or(0);
    let mut patience = cx.patience_for(Duration::from_secs(seconds), "the association to succeed");
    if seconds == 0 {
        return Ok(());
    }
    while cx.found.text("Overview.Status") != "Success" {
        if cx.found.text("Overview.Status") == "Failed" {
            let reason = cx.found.text("Overview.DetailedStatus");
            return Err(Error::Failed(format!("Its first run failed. AWS's reason: {reason}")));
        }
        patience.pause().await?;
        cx.look().await?;
    }
    Ok(())
}
