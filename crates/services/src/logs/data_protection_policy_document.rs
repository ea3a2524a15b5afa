//! The data source `aws_cloudwatch_log_data_protection_policy_document`.

use engine::{Context, Definition, Error, Result};
use planner::Rules;
use planner::checks::invalid;
use serde::Serialize;
use tfplugin::{Diagnostic, Value};

use crate::common::{hash, json};

/// Members are written in the peer's order, since the text is compared as it is wherever it is used.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Document<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    configuration: Option<Configuration<'a>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    name: &'a str,
    statement: Vec<Statement<'a>>,
    version: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Configuration<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    custom_data_identifier: Vec<Identifier<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Identifier<'a> {
    name: &'a str,
    regex: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Statement<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    sid: &'a str,
    data_identifier: Vec<&'a str>,
    operation: serde_json::Value,
}

pub fn define() -> Definition {
    Definition::default()
        .planned_by(Rules::default().defaults_to("version", "2021-06-01").validate(needs_identifiers))
        .local(&["configuration", "description", "name", "statement", "version"])
        .side_read_with(&["id", "json"], write)
}

fn needs_identifiers(config: &Value) -> Result<(), Diagnostic> {
    let has_none = |statement: &Value| *statement.get("data_identifiers") == Value::List(Vec::new());
    match config.get("statement").items().iter().position(has_none) {
        Some(index) => Err(invalid(&format!("statement.{index}.data_identifiers"), "It needs at least one.")),
        None => Ok(()),
    }
}

async fn write(cx: Context) -> Result<Value> {
    let statements = cx.get("statement").items();
    let does = |index: usize, operation| statements.get(index).is_some_and(|it| it.at(operation).is_set());
    if !does(0, "operation.audit") || !does(1, "operation.deidentify") {
        return Err(Error::failed("The first statement must audit, and the second must deidentify."));
    }
    let identifiers = cx.get("configuration.custom_data_identifier").items().iter();
    let custom_data_identifier = identifiers
        .map(|it| Identifier { name: it.get("name").text(), regex: it.get("regex").text() })
        .collect();
    let document = Document {
        configuration: cx.get("configuration").is_set().then_some(Configuration { custom_data_identifier }),
        description: cx.text("description"),
        version: cx.text("version"),
        name: cx.text("name"),
        statement: statements.iter().map(statement).collect(),
    };
    let text = serde_json::to_string_pretty(&document).map_err(|error| Error::Failed(error.to_string()))?;
    let text = json::escape_markup(&text) + "\n";
    Ok(Value::object([("id", hash::of(&text).to_string().into()), ("json", text.into())]))
}

fn statement(statement: &Value) -> Statement<'_> {
    let mut operation = serde_json::json!({});
    if statement.at("operation.audit").is_set() {
        let found_in = &mut operation["Audit"]["FindingsDestination"];
        *found_in = serde_json::json!({});
        for (path, kind, member) in [
            ("cloudwatch_logs.log_group", "CloudWatchLogs", "LogGroup"),
            ("firehose.delivery_stream", "Firehose", "DeliveryStream"),
            ("s3.bucket", "S3", "Bucket"),
        ] {
            let name = statement.at("operation.audit.findings_destination").first().at(path);
            if name.is_set() {
                found_in[kind][member] = name.to_json();
            }
        }
    }
    if statement.at("operation.deidentify").is_set() {
        operation["Deidentify"]["MaskConfig"] = serde_json::json!({});
    }
    let data_identifier = hash::in_set_order(statement.get("data_identifiers"), hash::spelled)
        .into_iter()
        .map(Value::text)
        .collect();
    Statement { sid: statement.get("sid").text(), data_identifier, operation }
}
