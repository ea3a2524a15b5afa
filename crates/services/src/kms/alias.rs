//! `aws_kms_alias` and its data source.

use engine::{Arn, Bulk, Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use super::any_key;

pub fn define() -> Definition {
    let rules = Rules::default().check("name", own_name).check("name_prefix", own_name);
    Definition::new(super::service())
        .planned_by(rules.ignore_if("target_key_id", |change| same_key(change.old, change.new)))
        .named_by("name", "AliasName")
        .located_by("arn")
        .generated_name("name", "alias/")
        .unique(Unique::refused(&["name"], "AlreadyExistsException", list()))
        .holds_no_data()
        .gone_on(&[super::NOT_FOUND])
        .create(any_key::patient("CreateAlias").retry_on(super::NOT_FOUND, engine::minutes(2)))
        .read(list())
        .in_bulk(Bulk::kept("ListAliases"))
        .picked_by(&["name"])
        .listed_if(&[], |_, alias| !alias.text("AliasName").starts_with("alias/aws/"))
        .update(any_key::patient("UpdateAlias").sends(&["target_key_id"]))
        .delete(call("DeleteAlias"))
        .derive("target_key_arn", target_key_arn)
}

pub fn lookup() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("name", name))
        .search(list())
        .picked_by(&["name"])
        .member("name", "AliasName")
        .member("id", "AliasArn")
        .member("arn", "AliasArn")
        .side_read_with(&["target_key_arn", "target_key_id"], describe_target)
}

/// No operation describes one alias.
fn list() -> engine::Call {
    call("ListAliases").at("Aliases").with("Limit", 100).implies(&["id", "name"])
}

fn target_key_arn(cx: &Context) -> Value {
    let account = Arn::parse(cx.text("arn")).map_or("", |alias| alias.account);
    cx.arn("kms", account, &format!("key/{}", cx.found.text("TargetKeyId"))).into()
}

/// One of AWS's own aliases gets its key only when that is first described.
async fn describe_target(cx: Context) -> Result<Value> {
    let key = cx.call("DescribeKey", json!({"KeyId": cx.text("name")})).await?["KeyMetadata"].take();
    Ok(json!({"target_key_arn": key["Arn"], "target_key_id": key["KeyId"]}).into())
}

fn same_key(old: &Value, new: &Value) -> bool {
    old.is_set() && old.text().rsplit('/').next() == new.text().rsplit('/').next()
}

fn name(value: &Value) -> checks::Outcome {
    checks::matches(r"^alias/[\w/-]+$", "be alias/ and then letters, digits and /_-")(value)
}

fn own_name(value: &Value) -> checks::Outcome {
    checks::must(!value.text().starts_with("alias/aws/"), "not start with alias/aws/, which is AWS's")?;
    name(value)
}
