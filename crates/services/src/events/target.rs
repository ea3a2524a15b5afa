//! `aws_cloudwatch_event_target`.

use engine::{Bulk, Call, Context, Definition, Error, JsonExt, Unique, call};
use planner::Rules;
use planner::checks::{self, invalid, matches};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::on_bus::{self, BUS};
use super::rule;
use crate::common::input;

const KEY: &[&str] = &["rule", "target_id", BUS];
const MOST_PATHS: usize = 100;
const MEMBERS: &[(&str, &str)] = &[
    ("appsync_target", "AppSyncParameters"),
    ("batch_target", "BatchParameters"),
    ("batch_target.array_size", "ArrayProperties.Size"),
    ("batch_target.job_attempts", "RetryStrategy.Attempts"),
    ("ecs_target", "EcsParameters"),
    ("ecs_target.network_configuration", "NetworkConfiguration.awsvpcConfiguration"),
    ("ecs_target.ordered_placement_strategy", "PlacementStrategy"),
    ("http_target", "HttpParameters"),
    ("input_transformer.input_paths", "InputPathsMap"),
    ("kinesis_target", "KinesisParameters"),
    ("redshift_target", "RedshiftDataParameters"),
    ("redshift_target.secrets_manager_arn", "SecretManagerArn"),
    ("run_command_targets", "RunCommandParameters.RunCommandTargets"),
    ("sagemaker_pipeline_target", "SageMakerPipelineParameters"),
    ("sqs_target", "SqsParameters"),
    ("target_id", "Id"),
];

pub fn define() -> Definition {
    let list = || call("ListTargetsByRule").at("Targets");
    super::definition()
        .planned_by(rules())
        .keyed_by(KEY, on_bus::id(&KEY[..2], "-"), on_bus::parse_id(&KEY[..2]))
        .located_by_shared(BUS)
        .generated_name("target_id", "terraform-")
        .unique(Unique::Upsert(KEY))
        .put(|| for_targets("PutTargets").under("Targets").adjust(&[], keep_zero_retries))
        .read(list())
        .picked_by(&["target_id"])
        .in_bulk(Bulk::kept("ListTargetsByRule"))
        .listed_by(list())
        .listed_as(|cx, it| json!({BUS: cx.text(BUS), "rule": cx.text("rule"), "target_id": it["Id"]}).into())
        .delete(rule::forced(for_targets("RemoveTargets").member("target_id", "Ids")))
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
        .members(MEMBERS)
        .convert(
            "ecs_target.network_configuration.assign_public_ip",
            |is_public| if is_public.is_true() { "ENABLED" } else { "DISABLED" }.into(),
            |held| (held == "ENABLED").into(),
        )
        .upgrade(0, |state| {
            if state.get(BUS).is_zero() {
                state.insert(BUS, on_bus::DEFAULT);
            }
        })
}

/// Such a call succeeds even if it has failed for each target.
fn for_targets(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx: Context, input: Json| async move {
        let mut patience = cx.patience("the rule to take the change");
        loop {
            let reply = cx.call(operation, input.clone()).await?;
            match reply.text("FailedEntries.ErrorCode") {
                "" => return Ok(reply),
                "ConcurrentModificationException" => patience.pause().await?,
                code => {
                    let message = reply.text("FailedEntries.ErrorMessage");
                    return Err(Error::Failed(format!("{operation} failed with {code}: {message}")));
                }
            }
        }
    })
}

/// As with the peer, a policy that names no number of retries has none.
fn keep_zero_retries(_: &Context, input: &mut Json) {
    input::fill_in(input, "Targets.RetryPolicy", "MaximumRetryAttempts", 0.into());
}

fn rules() -> Rules {
    on_bus::rules()
        .check("rule", super::is_name())
        .check("target_id", super::is_name())
        .check("http_target.header_parameters", matches(r"^[\t -~]+$", "be printable ASCII"))
        .check("http_target.query_string_parameters", checks::not_zero)
        .validate(check_headers)
        .validate(check_paths)
}

fn check_paths(target: &Value) -> Result<(), Diagnostic> {
    let paths = target.at("input_transformer.input_paths").entries();
    if paths.len() > MOST_PATHS || paths.keys().any(|name| name.starts_with("AWS")) {
        let detail = "input_paths takes up to 100 names, and none that starts with AWS.";
        return Err(invalid("input_transformer.0.input_paths", detail));
    }
    Ok(())
}

fn check_headers(target: &Value) -> Result<(), Diagnostic> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_!#$%&'*+,.^|~-".contains(&byte);
    let mut names = target.at("http_target.header_parameters").entries().keys();
    match names.find(|name| !name.bytes().all(is_allowed)) {
        Some(name) => {
            Err(invalid("http_target.0.header_parameters", format!("{name:?} is not a header's name.")))
        }
        None => Ok(()),
    }
}
