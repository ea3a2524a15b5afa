//! `aws_secretsmanager_secret_version`. AWS cannot delete a version: it drops one that has lost all its stages.

use engine::{Context, Definition, JsonExt, Result, Unique, call, unique_id};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const CURRENT: &str = "AWSCURRENT";
const IS_WRITE_ONLY: &str = "has_secret_string_wo";
const VERSION: &str = "secret_string_wo_version";
const WRITTEN: &[&str] = &["secret_string", "secret_string_wo", VERSION];

pub fn define() -> Definition {
    super::define()
        .planned_by(rules().check("secret_binary", checks::base64))
        .joined_key(&["secret_id", "version_id"], "|")
        .located_by_shared("arn")
        .unique(Unique::ByToken)
        .create(call("PutSecretValue").adjust(WRITTEN, add_text))
        .read(call("GetSecretValue").via(&[], describe))
        .listed_by(call("ListSecretVersionIds").at("Versions"))
        .listed_as(|cx, it| json!({"secret_id": cx.text("secret_id"), "version_id": it["VersionId"]}).into())
        .update_with(&["version_stages"], move_stages)
        // In place, the same text only moves from one argument to the other.
        .update_with(WRITTEN, |_| async { Ok(()) })
        .delete(call("GetSecretValue").via(&[], remove_stages))
        .unreadable(&[VERSION])
        .derive(IS_WRITE_ONLY, |cx| is_write_only(cx).then_some(true).into())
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

/// Whoever writes a value that is not stored may have no right to read it.
async fn describe(cx: Context, input: Json) -> Result<Json> {
    if !is_write_only(&cx) {
        return cx.call("GetSecretValue", input).await;
    }
    let input = json!({"SecretId": input["SecretId"], "IncludeDeprecated": true});
    let listed = cx.call("ListSecretVersionIds", input).await?;
    let version =
        listed.all("Versions").into_iter().find(|version| version["VersionId"] == cx.text("version_id"));
    let described = |it: &Json| {
        json!({
            "ARN": listed["ARN"],
            "VersionId": it["VersionId"],
            "VersionStages": it["VersionStages"],
        })
    };
    Ok(version.map(described).unwrap_or_default())
}

fn rules() -> Rules {
    Rules::default()
        .replace_if("secret_string", |_, new| !new.is_zero())
        .replace_if(VERSION, |_, new| !new.is_zero())
        .rule(keep_if_same_text)
}

/// Taking the stored text out of the state needs no new version.
fn keep_if_same_text(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (stored, written) = (draft.prior.get("secret_string"), draft.config.get("secret_string_wo"));
    if stored.is_set() && stored == written {
        draft.do_not_replace(VERSION);
        draft.set(IS_WRITE_ONLY, true);
    } else if stored.is_set() && !written.is_null() {
        draft.replace("secret_string");
    }
    Ok(())
}

/// A stage is on one version at a time, and AWS moves it only if it is told from which.
async fn move_stages(cx: Context) -> Result<()> {
    let listed = cx.run(&call("ListSecretVersionIds")).await?;
    let holder = |stage: &str| {
        let has_it = |version: &&Json| version.all("VersionStages").iter().any(|held| *held == stage);
        listed.all("Versions").into_iter().find(has_it).map(|version| version.text("VersionId"))
    };
    for stage in cx.added("version_stages").into_iter().map(Value::text) {
        if holder(stage) != Some(cx.text("version_id")) {
            update_stage(&cx, stage, holder(stage), Some(cx.text("version_id"))).await?;
        }
    }
    let mut removed = cx.removed("version_stages");
    // Another version may have taken it by now.
    removed.retain(|stage| holder(stage.text()) == Some(cx.text("version_id")));
    take_off(&cx, removed.into_iter().map(Value::text).collect()).await
}

async fn remove_stages(cx: Context, input: Json) -> Result<Json> {
    let version = describe(cx.clone(), input).await?;
    take_off(&cx, version.all("VersionStages").into_iter().map(|stage| stage.text("")).collect()).await?;
    Ok(Json::Null)
}

/// The current stage can only be moved, by the version that takes it.
async fn take_off(cx: &Context, stages: Vec<&str>) -> Result<()> {
    for stage in stages.into_iter().filter(|stage| *stage != CURRENT) {
        update_stage(cx, stage, Some(cx.text("version_id")), None).await?;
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
