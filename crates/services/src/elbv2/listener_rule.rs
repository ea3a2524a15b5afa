//! `aws_lb_listener_rule`.

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::actions;

/// Each condition must name its kind, as well as having the member for it.
const FIELDS: [(&str, &str); 6] = [
    ("HostHeaderConfig", "host-header"),
    ("HttpHeaderConfig", "http-header"),
    ("HttpRequestMethodConfig", "http-request-method"),
    ("PathPatternConfig", "path-pattern"),
    ("QueryStringConfig", "query-string"),
    ("SourceIpConfig", "source-ip"),
];
/// The priority that stands for a listener's default rule.
const DEFAULT_PRIORITY: i64 = 99_999;
const HEADER: &str = "^[0-9A-Za-z_!#$%&'*+,.^`|~-]{1,40}$";
const METHOD: &str = "^[A-Za-z_-]{1,40}$";

pub fn define() -> Definition {
    let create = write("CreateRule").at("Rules").refuses_tags_with(super::NO_TAGS_IN_CREATE);
    super::identified_by("RuleArn")
        .planned_by(rules())
        .unique(Unique::refused(
            &["priority", "listener_arn"],
            "PriorityInUse",
            describe().sends(&["listener_arn"]),
        ))
        .holds_no_data()
        .gone_on(&["RuleNotFound"])
        .create(create.via(&[], create_with_priority))
        .read(describe())
        .listed_if(&[], |_, rule| rule["IsDefault"] != true)
        .in_bulk(Bulk::by_ids("DescribeRules", "Rules.RuleArn"))
        .update(
            call("SetRulePriorities")
                .sends(&["priority"])
                .member("id", "RulePriorities.RuleArn")
                .member("priority", "RulePriorities.Priority"),
        )
        .update(write("ModifyRule").sends_changed(&["action", "condition", "transform"]))
        .delete(call("DeleteRule"))
        .with(|rule| actions::declare(rule, &["action"]))
        .member("condition.query_string", "QueryStringConfig.Values")
        .convert("priority", Value::to_json, priority)
        .derive("listener_arn", listener_arn)
}

pub fn lookup() -> Definition {
    Definition::new(super::service_tagging(&["arn"]))
        .search(describe().sends(&["arn", "listener_arn"]).implies(&["priority"]))
        .narrow(with_priority)
        .member("arn", "RuleArn")
        .read_only(&["action", "condition", "transform"])
        .members_in("action", &actions::RENAMED)
        .convert("priority", Value::to_json, priority)
        .derive("listener_arn", listener_arn)
}

fn describe() -> Call {
    call("DescribeRules").at("Rules")
}

fn with_priority(cx: &Context, mut rules: Vec<Json>) -> Result<Vec<Json>> {
    rules.retain(|rule| cx.get("priority").is_null() || priority(&rule["Priority"]) == *cx.get("priority"));
    for actions in rules.iter_mut().filter_map(|rule| rule["Actions"].as_array_mut()) {
        actions.sort_by_key(|action| action["Order"].as_i64());
    }
    Ok(rules)
}

fn write(operation: &'static str) -> Call {
    call(operation).adjust(&[], actions::tidy).adjust(&[], |_, input| {
        for condition in input["Conditions"].as_array_mut().into_iter().flatten() {
            let field = FIELDS.iter().find(|(member, _)| !condition[member].is_null());
            condition["Field"] = field.map(|(_, field)| *field).into();
        }
        if input["Transforms"] == json!([]) {
            input["Transforms"] = Json::Null;
            input["ResetTransforms"] = true.into();
        }
    })
}

/// A rule without a priority goes last. Others may be taking that place at the same moment.
async fn create_with_priority(cx: Context, mut input: Json) -> Result<Json> {
    if !input["Priority"].is_null() {
        return cx.call("CreateRule", input).await;
    }
    let _turn = cx.turn(cx.text("listener_arn")).await?;
    let mut patience = cx.patience_for(minutes(5), "a free priority");
    loop {
        let rules = cx.call("DescribeRules", json!({"ListenerArn": cx.text("listener_arn")})).await?;
        let taken = rules.all("Rules.Priority").into_iter().map(|taken| priority(taken).int());
        input["Priority"] = (taken.filter(|taken| *taken != DEFAULT_PRIORITY).max().unwrap_or(0) + 1).into();
        match cx.call("CreateRule", input.clone()).await {
            Err(error) if error.has_code("PriorityInUse") && !error.follows_lost_reply() => {
                patience.pause().await?
            }
            result => return result,
        }
    }
}

fn priority(held: &Json) -> Value {
    held.as_str().and_then(|number| number.parse().ok()).unwrap_or(DEFAULT_PRIORITY).into()
}

/// AWS does not say whose rule it is, but a rule's ARN extends its listener's.
fn listener_arn(cx: &Context) -> Value {
    cx.text("arn")
        .rsplit_once('/')
        .map(|(listener, _)| listener.replacen(":listener-rule/", ":listener/", 1))
        .into()
}

fn rules() -> Rules {
    let default_priority = checks::between(DEFAULT_PRIORITY..=DEFAULT_PRIORITY);
    actions::plan::rules("action")
        .check("priority", checks::either(checks::between(1..=50_000), default_priority))
        .check("condition.source_ip.values", checks::cidr)
        .check(
            "condition.http_header.http_header_name",
            checks::matches(HEADER, "be an HTTP header's name, of up to 40 characters"),
        )
        .check(
            "condition.http_request_method.values",
            checks::matches(METHOD, "be up to 40 letters, hyphens and underscores"),
        )
        .check("action.forward.stickiness.duration", checks::between(1..=604_800))
        // AWS reports a forward block for an action that has only target_group_arn.
        .optional_block("action.forward")
}
