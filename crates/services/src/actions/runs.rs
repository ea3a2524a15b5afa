//! The actions that run something: a build, a function, a state machine.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use planner::Rules;
use planner::checks::{self, one_of};
use serde_json::json;

use super::{SECOND, allow_timeout, of_service};
use crate::common::blob;
use crate::common::input::fill_in;

pub fn start_build() -> Definition {
    // The token keeps a retry from starting a second build.
    let start = call("StartBuild").with_token("idempotencyToken");
    of_service("codebuild").performs(start, follow_build).local(&["build_id", "timeout"])
}

async fn follow_build(mut cx: Context) -> Result<String> {
    allow_timeout(&mut cx, SECOND, 1800);
    let id = cx.created.text("build.id");
    let mut patience = cx.patience(format!("the build {id}, which goes on"));
    loop {
        let reply = cx.call("BatchGetBuilds", json!({"ids": [id]})).await?;
        match reply.text("builds.buildStatus") {
            "SUCCEEDED" => return Ok(format!("The build {id} succeeded.")),
            "" | "IN_PROGRESS" => patience.pause().await?,
            status => {
                let messages =
                    reply.all("builds.phases.contexts.message").into_iter().filter_map(|it| it.as_str());
                let reasons: String =
                    messages.filter(|it| !it.is_empty()).map(|it| format!("\n  {it}")).collect();
                return Err(Error::Failed(format!("The build {id} ended as {status}.{reasons}")));
            }
        }
    }
}

pub fn invoke() -> Definition {
    let rules = Rules::default()
        .check("client_context", checks::base64)
        .check("invocation_type", one_of(&["DryRun", "Event", "RequestResponse"]))
        .check("log_type", one_of(&["None", "Tail"]));
    of_service("lambda")
        .planned_by(rules.validate(crate::lambda::check_payload))
        .performs(call("Invoke"), outcome)
        .with(|invoke| blob::text(invoke, "payload"))
}

/// What the function returned may hold a secret, so only the log that was asked for is shown.
async fn outcome(cx: Context) -> Result<String> {
    let log = blob::decode(&cx.created["LogResult"]);
    let (name, log) = (cx.text("function_name"), log.text());
    let log = if log.is_empty() { String::new() } else { format!(" The end of its log:\n{log}") };
    match cx.created.text("FunctionError") {
        "" => Ok(format!("Invoked {name}, with the status {}.{log}", cx.created["StatusCode"])),
        kind => Err(Error::Failed(format!("{name} failed ({kind}).{log}"))),
    }
}

pub fn start_execution() -> Definition {
    // Under one name, a retry starts no second execution.
    let start = call("StartExecution").adjust(&[], |_, input| {
        fill_in(input, "", "name", engine::token().into());
        fill_in(input, "", "input", "{}".into());
    });
    let started = |cx: Context| async move { Ok(format!("Started {}.", cx.created.text("executionArn"))) };
    of_service("stepfunctions")
        .planned_by(Rules::default().check("input", checks::json))
        .performs(start, started)
}
