//! `aws_secretsmanager_secret_version`. AWS cannot delete a version: it drops one that has lost all its stages.

use engine::{Context, Definition, JsonExt, Result, Unique, call, unique_id};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const CURRENT: &str = "AWSCURRENT";
const IS_WRITE_ONLY: &str = "has_secret_string_wo";
const WRITTEN: &[&str] = &["secret_string", "secret_string_wo", "secret_string_wo_version"];

pub fn define() -> Definition {
    let get = || call("GetSecretValue");
    super::define()
        .planned_by(
            Rules::default().check("secret_binary", checks::base64).in_place(WRITTEN).rule(plan_value),
        )
        .joined_key(&["secret_id", "version_id"], "|")
        .located_by_shared("arn")
        .unique(Unique::ByToken)
        .create(call("PutSecretValue").adjust(WRITTEN, add_text))
        .read(get().via(&[], get_unless_write_only))
        .listed_by(call("ListSecretVersionIds").at("Versions"))
        .listed_as(|cx, it| json!({"secret_id": cx.text("secret_id"), "version_id": it["VersionId"]}).into())
        .update_with(&["version_stages"], move_stages)
        .update_with(WRITTEN, |_| async { Ok(()) })
        .delete(call("ListSecretVersionIds").via(&[], remove_stages))
        .unreadable(&["secret_string_wo_version"])
        .derive_several(&[IS_WRITE_ONLY, "secret_string"], without_write_only)
}

fn add_text(cx: &Context, input: &mut Json) {
    // The token becomes the version's id.
    input["ClientRequestToken"] = unique_id("terraform-").into();
    let text = [cx.text("secret_string"), cx.text("secret_string_wo")].concat();
    input["SecretString"] = Some(text).filter(|text| !text.is_empty()).into();
}

fn is_write_only(cx: &Context) -> bool {
    match &*cx.config {
        Value::Null => cx.prior.get(IS_WRITE_ONLY).is_true(),
        config => !config.get("secret_string_wo").is_null(),
    }
}

async fn get_unless_write_only(cx: Context, input: Json) -> Result<Json> {
    cx.call("GetSecretValue", input).await
}

fn without_write_only(cx: &Context) -> Value {
    if is_write_only(cx) { json!({IS_WRITE_ONLY: true, "secret_string": null}).into() } else { Value::Null }
}

fn plan_value(_: &mut Draft) -> Result<(), Diagnostic> {
    Ok(())
}

/// A stage is on one version at a time, and AWS moves it only if it is told from which.
async fn move_stages(cx: Context) -> Result<()> {
    let listed = cx.run(&call("ListSecretVersionIds")).await?;
    for stage in cx.added("version_stages").into_iter().map(Value::text) {
        let has_it = |version: &&Json| version.all("VersionStages").iter().any(|held| *held == stage);
        let holder = listed.all("Versions").into_iter().find(has_it).map(|version| version.text("VersionId"));
        if holder != Some(cx.text("version_id")) {
            update_stage(&cx, stage, holder, Some(cx.text("version_id"))).await?;
        }
    }
    let removed = cx.removed("version_stages");
    take_off(&cx, &listed, &|stage| removed.contains(&&stage.into())).await
}

async fn remove_stages(cx: Context, input: Json) -> Result<Json> {
    let listed = cx.call("ListSecretVersionIds", input).await?;
    take_off(&cx, &listed, &|_| true).await.map(|()| listed)
}

/// The current stage can only be moved, by the version that takes it.
async fn take_off(cx: &Context, listed: &Json, is_unwanted: &(dyn Fn(&str) -> bool + Sync)) -> Result<()> {
    let id = cx.text("version_id");
    for version in listed.all("Versions").into_iter().filter(|version| version["VersionId"] == id) {
        for stage in version.all("VersionStages").into_iter().map(|stage| stage.text("")) {
            if stage != CURRENT && is_unwanted(stage) {
                update_stage(cx, stage, Some(id), None).await?;
            }
        }
    }
    Ok(())
}

async fn update_stage(cx: &Context, stage: &str, from: Option<&str>, to: Option<&str>) -> Result<()> {
    let input = json!({
        "SecretId": cx.text("secret_id"),
        "VersionStage": stage,
        "RemoveFromVersionId": from,
        "MoveToVersionId": to,
    });
    cx.send(&call("UpdateSecretVersionStage").repeat_gives("InvalidParameterException"), input)
        .await
        .map(drop)
}
