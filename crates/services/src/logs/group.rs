//! `aws_cloudwatch_log_group`, and its data sources.

use engine::{Bulk, Call, Context, Definition, JsonExt, Unique, call};
use planner::checks::matches;
use planner::{EXISTS, Rules, is, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const RETENTION: &[&str] = &["retention_in_days"];
const KEY_ID: &[&str] = &["kms_key_id"];

pub fn define() -> Definition {
    let protect =
        call("PutLogGroupDeletionProtection").along_with(&["arn"]).member("arn", "logGroupIdentifier");
    super::definition()
        .planned_by(rules())
        .named_by("name", "logGroupName")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "ResourceAlreadyExistsException", describe().sends(&["name"])))
        .holds_data()
        .create(call("CreateLogGroup"))
        .read(describe())
        .picked_by(&["id"])
        .in_bulk(listing())
        .update(call("PutRetentionPolicy").sends(RETENTION).when(is_set("retention_in_days")))
        .update(clear("DeleteRetentionPolicy", RETENTION).when(is_set("retention_in_days").not()))
        .update(protect.sends(&["deletion_protection_enabled"]))
        .update(call("AssociateKmsKey").sends(KEY_ID).when(is_set("kms_key_id")))
        .update(clear("DisassociateKmsKey", KEY_ID).when(is_set("kms_key_id").not()))
        .delete(call("DeleteLogGroup").when(is_set("skip_destroy").not()))
        .local(&["skip_destroy"])
        .imported_with("skip_destroy", false)
        .only_when(is("log_group_class", &["DELIVERY"]).not(), RETENTION)
        .convert("arn", Value::to_json, without_wildcard)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(describe().sends(&["name"]))
}

pub fn plural() -> Definition {
    let arns = |cx: &Context| cx.found.all("arn").into_iter().map(without_wildcard).collect();
    super::definition()
        .search_all(call("DescribeLogGroups").at("logGroups"))
        .collects("log_group_names", "logGroupName")
        .derive("arns", arns)
}

fn describe() -> Call {
    let by_prefix = call("DescribeLogGroups").at("logGroups").member("name", "logGroupNamePrefix");
    by_prefix.along_with(&["name"])
}

fn clear(operation: &'static str, paths: &'static [&'static str]) -> Call {
    call(operation).sends(paths).implies(paths)
}

fn listing() -> Bulk {
    let asked = |_: &Context, input: &Json| Some((json!({}), input.text("logGroupNamePrefix").to_owned()));
    Bulk::in_parent("DescribeLogGroups", "logGroups", asked, |group| group.text("logGroupName").to_owned())
        .listed("limit", 50)
}

/// AWS ends the ARN with a wildcard for the group's streams.
fn without_wildcard(arn: &Json) -> Value {
    arn.text("").trim_end_matches(":*").into()
}

fn rules() -> Rules {
    let prefix = matches(r"^[\w./#-]{1,483}$", "be up to 483 letters, digits and any of _ . / # -");
    Rules::default()
        .check("name", super::is_group_name())
        .check("name_prefix", prefix)
        // AWS keeps such a group's events for two days, whatever is asked.
        .ignore_when(is("log_group_class", &["DELIVERY"]).and(EXISTS), RETENTION)
}
