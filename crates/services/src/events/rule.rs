//! `aws_cloudwatch_event_rule`.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use planner::checks::{Outcome, must};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::on_bus::{self, BUS};
use crate::common::json;

const KEY: &[&str] = &["name", BUS];
const LONGEST_PATTERN: usize = 4096;

pub fn define() -> Definition {
    let describe = || call("DescribeRule");
    let delete = forced(call("DeleteRule")).retry_on("ValidationException: it has targets", minutes(5));
    super::definition()
        .planned_by(rules())
        .keyed_by(KEY, on_bus::id(&KEY[..1], "/"), on_bus::parse_id(&KEY[..1]))
        .imported_with(BUS, on_bus::DEFAULT)
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::adopted(KEY, super::EXISTS, describe()))
        .holds_no_data()
        .put(|| call("PutRule").adjust(&["is_enabled", "state"], add_state))
        .read(describe())
        .listed_by(call("ListRules").at("Rules"))
        .listed_as(|_, rule| json!({"name": rule["Name"]}).into())
        .delete(delete)
        .blockers(targets)
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
        .unreadable(&[BUS])
        .convert("event_pattern", |pattern| compact(pattern).to_json(), |held| compact(&held.into()))
        .derive("is_enabled", |cx| (cx.found.text("State") != "DISABLED").into())
        .upgrade(0, |state| state.insert("state", state_of(state.get("is_enabled"))))
}

/// A rule that another service manages goes only by force, and so do its targets.
pub fn forced(delete: Call) -> Call {
    delete.adjust(&[], |cx, input| input["Force"] = cx.get("force_destroy").is_true().into())
}

fn rules() -> Rules {
    with_pattern(on_bus::rules(), compact)
        .check("name", super::is_name())
        .check("name_prefix", super::is_name())
        .ignore_if("is_enabled", |change| change.new.is_null())
        .kept_when_unset("state")
}

pub fn with_pattern(rules: Rules, stored_as: fn(&Value) -> Value) -> Rules {
    rules
        .check("event_pattern", fits)
        .normalise("event_pattern", stored_as)
        .same_when("event_pattern", json::same)
}

fn fits(pattern: &Value) -> Outcome {
    must(compact(pattern).text().len() <= LONGEST_PATTERN, "be at most 4096 characters without spaces")
}

/// A pattern's comparisons, such as `<`, are stored as they are written.
fn compact(pattern: &Value) -> Value {
    serde_json::from_str::<Json>(pattern.text())
        .map_or_else(|_| pattern.clone(), |parsed| parsed.to_string().into())
}

fn state_of(is_enabled: &Value) -> &'static str {
    if is_enabled.is_true() { "ENABLED" } else { "DISABLED" }
}

/// With neither argument, a rule stays as it is.
fn add_state(cx: &Context, input: &mut Json) {
    input["State"] = match (cx.config.get("state").text(), cx.config.get("is_enabled")) {
        ("", Value::Null) => cx.prior.get("state").to_json().as_str().unwrap_or("ENABLED").into(),
        ("", is_enabled) => state_of(is_enabled).into(),
        (state, _) => state.into(),
    };
}

async fn targets(cx: Context) -> Result<Vec<String>> {
    let reply = cx.run(&call("ListTargetsByRule").member("name", "Rule")).await?;
    let named = |target: &Json| format!("the target {} ({})", target.text("Id"), target.text("Arn"));
    Ok(reply.all("Targets").into_iter().map(named).collect())
}
