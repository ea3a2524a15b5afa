//! `aws_sfn_state_machine`, and its data sources.

use std::time::Duration;

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use planner::checks::{self, matches};
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::json;

const ARN: &str = "stateMachineArn";
const VERSION: &str = "state_machine_version_arn";
const BLOCKS: [&str; 3] = ["encryption_configuration", "logging_configuration", "tracing_configuration"];
const SETTINGS: &[&str] = &["definition", "role_arn", "publish", BLOCKS[0], BLOCKS[1], BLOCKS[2]];
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(5)), ("update", minutes(1)), ("delete", minutes(5))];

pub fn define() -> Definition {
    super::definition()
        .planned_by(rules())
        .checked_by_lookup("definition", validate)
        .identified_by(ARN)
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::adopted(&["name"], "StateMachineAlreadyExists", list()))
        // Its versions, aliases and the history of its executions go with it.
        .holds_data()
        .gone_on(&["StateMachineDoesNotExist"])
        .create(call("CreateStateMachine").blocked_by("StateMachineDeleting").adjust(&[], add_key_type))
        .read(call("DescribeStateMachine"))
        .side_read_with(&[VERSION], newest_version)
        .update(call("UpdateStateMachine").sends_whole(SETTINGS).adjust(&[], add_key_type))
        .delete(call("DeleteStateMachine").then_wait())
        .member("arn", ARN)
        .member("logging_configuration.log_destination", "destinations.cloudWatchLogsLogGroup.logGroupArn")
        .unreadable(&["publish", "version_description"])
        .imported_with("publish", false)
}

pub fn lookup() -> Definition {
    let search = call("DescribeStateMachine").via(&["name"], |cx, _| async move {
        let listing = cx.run(&list()).await?;
        match listing.all("stateMachines").into_iter().find(|machine| machine["name"] == cx.text("name")) {
            Some(machine) => cx.call("DescribeStateMachine", json!({ARN: machine[ARN]})).await,
            None => Ok(Json::Null),
        }
    });
    define().as_data_source().search(search)
}

pub fn versions() -> Definition {
    super::definition()
        .search_all(call("ListStateMachineVersions").at("stateMachineVersions"))
        .collects("statemachine_versions", "stateMachineVersionArn")
        .derive("id", |cx| cx.get("statemachine_arn").clone())
}

fn list() -> Call {
    call("ListStateMachines").at("stateMachines")
}

fn rules() -> Rules {
    let is_name = || matches(r"^[\w-]+$", "hold only letters, digits, hyphens and underscores");
    let in_place = [SETTINGS, &["tags"]].concat();
    let rules = BLOCKS
        .iter()
        .fold(Rules::default(), |rules, block| rules.optional_block(block).computed(block, true));
    rules
        .times_out_after(TIMEOUTS)
        .defaults_to("type", "STANDARD")
        .replaced_by(&["name", "name_prefix", "type", "region"])
        .defaults_to("publish", false)
        .in_place(&in_place)
        .in_place(&[
            "encryption_configuration.kms_data_key_reuse_period_seconds",
            "encryption_configuration.kms_key_id",
            "encryption_configuration.type",
            "logging_configuration.include_execution_data",
            "logging_configuration.level",
            "logging_configuration.log_destination",
            "tracing_configuration.enabled",
        ])
        .check("name", is_name())
        .check("name_prefix", is_name())
        .check("definition", checks::length(0..=1 << 20))
        .check("logging_configuration.log_destination", matches(r":\*$", "be a log group's ARN ending in :*"))
        .check("logging_configuration.log_destination", checks::arn)
        .same_when("definition", json::same)
        .unset_means("encryption_configuration.type", "AWS_OWNED_KEY")
        .unset_means("logging_configuration.level", "OFF")
        .rule(expect_new_version)
}

fn expect_new_version(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    if draft.get("publish").is_true() && SETTINGS.iter().any(|setting| draft.changed(setting)) {
        draft.set("revision_id", Value::Unknown);
        draft.set(VERSION, Value::Unknown);
    }
    Ok(())
}

/// AWS requires the type, and a block that was removed leaves none.
fn add_key_type(_: &Context, input: &mut Json) {
    crate::common::input::fill_in(input, "encryptionConfiguration", "type", "AWS_OWNED_KEY".into());
}

async fn validate(cx: Context) -> Result<()> {
    let reply = cx.run(&call("ValidateStateMachineDefinition").sends(&["definition", "type"])).await?;
    if reply["result"] == "OK" {
        return Ok(());
    }
    let line = |fault: &Json| {
        format!("\n  {} at {}: {}", fault.text("code"), fault.text("location"), fault.text("message"))
    };
    let faults: String = reply.all("diagnostics").into_iter().map(line).collect();
    Err(Error::Failed(format!("AWS finds the definition invalid:{faults}")))
}

/// AWS lists the newest first.
async fn newest_version(cx: Context) -> Result<Value> {
    let reply = cx.run(&call("ListStateMachineVersions").one_page()).await?;
    Ok(Value::object([(VERSION, reply.text("stateMachineVersions.stateMachineVersionArn").into())]))
}
