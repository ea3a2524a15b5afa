//! `aws_glue_schema`.

use engine::{Arn, Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::Rules;
use planner::checks::{length, matches};
use serde_json::{Value as Json, json};

const DEFINITION: &[&str] = &["schema_definition"];

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("schema_name", super::ends_as_name())
        .check("schema_definition", length(1..=170_000))
        .check("schema_definition", matches(r"\S", "not be blank"));
    let namesake = call("GetSchema").adjust(&["schema_name", "registry_arn"], name_in_registry);
    let update = call("UpdateSchema").sends_changed(&["compatibility", "description"]);
    let from_latest = |call: Call| call.with("SchemaVersionNumber", json!({"LatestVersion": true}));
    super::definition()
        .planned_by(rules)
        .identified_by("SchemaArn")
        .unique(Unique::refused(&["schema_name"], super::EXISTS, namesake))
        .status(Status { at: "SchemaStatus", ready: &["AVAILABLE"], ..Status::default() })
        .create(call("CreateSchema").member("registry_arn", "RegistryId.RegistryArn"))
        .read(call("GetSchema"))
        .side_read(from_latest(call("GetSchemaVersion")).reads(DEFINITION))
        .unchangeable(&["data_format", "registry_arn"])
        // AWS takes a new compatibility only along with the version from which it holds.
        .update(from_latest(update).then_wait())
        .update_with(DEFINITION, add_version)
        .delete(call("DeleteSchema").then_wait())
        .member("id", "SchemaId.SchemaArn")
}

fn name_in_registry(cx: &Context, input: &mut Json) {
    let registry = Arn::parse(cx.text("registry_arn")).and_then(|arn| arn.resource.strip_prefix("registry/"));
    let registry = registry.unwrap_or("default-registry");
    input["SchemaId"] = json!({"RegistryName": registry, "SchemaName": cx.text("schema_name")});
}

async fn add_version(cx: Context) -> Result<()> {
    let mut version = cx.run(&call("RegisterSchemaVersion").sends(DEFINITION)).await?;
    let mut patience = cx.patience("AWS to check the new version");
    while version["Status"] == "PENDING" {
        patience.pause().await?;
        version = cx.call("GetSchemaVersion", json!({"SchemaVersionId": version["SchemaVersionId"]})).await?;
    }
    match version.text("Status") {
        "AVAILABLE" => Ok(()),
        status => Err(Error::Failed(format!(
            "The new version has the status {status}. Check that it is compatible with the earlier ones."
        ))),
    }
}
