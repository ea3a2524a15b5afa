//! `aws_opensearch_domain`, and its data source.

mod input;
mod reading;
mod rules;

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::describe;
use crate::common::json;

const LOGS: &str = "log_publishing_options";
const ROLLBACK: &str = "auto_tune_options.rollback_on_disable";

pub fn define() -> Definition {
    let parse = |name: &str| Ok(Value::object([("domain_name", name.into())]));
    members()
        .planned_by(rules::rules())
        .keyed_by(&["domain_name"], ids::held_or("domain_name"), parse)
        .located_by("arn")
        .unique(Unique::adopted(&["domain_name"], "ResourceAlreadyExistsException", describe()))
        .holds_data()
        .create(call("CreateDomain").except(&[ROLLBACK]).adjust(&[], input::drop_inapplicable))
        .after_create(&[], wait_for_endpoint)
        .read(describe())
        .update(input::changes())
        .update_with(&["engine_version"], upgrade)
        .replace_after_lookup("engine_version", cannot_upgrade)
        .delete(call("DeleteDomain").then_wait())
        .member("encrypt_at_rest", "EncryptionAtRestOptions")
        .unreadable(&["advanced_security_options.master_user_options"])
        .with(reading::as_configured)
}

pub fn lookup() -> Definition {
    members().search(describe()).member("encryption_at_rest", "EncryptionAtRestOptions")
}

fn members() -> Definition {
    let auto_tune = call("DescribeDomainConfig")
        .along_with(&["domain_name"])
        .at("DomainConfig")
        .reads(&["auto_tune_options"])
        .member("auto_tune_options", "AutoTuneOptions.Options");
    super::definition()
        .side_read(auto_tune)
        .member("node_to_node_encryption", "NodeToNodeEncryptionOptions")
        .convert(LOGS, input::logs, reading::logs)
        .with(|it| json::document(it, "access_policies"))
        .derive("id", |cx| cx.found.text("ARN").into())
        .derive_several(
            &["dashboard_endpoint", "dashboard_endpoint_v2", "endpoint", "endpoint_v2"],
            reading::endpoints,
        )
}

async fn wait_for_endpoint(mut cx: Context) -> Result<()> {
    let has_endpoint = |domain: &Json| !domain["Endpoint"].is_null() || !domain["Endpoints"].is_null();
    cx.wait_until("the domain's endpoint", |domain| Ok(domain["Processing"] != true && has_endpoint(domain)))
        .await
}

async fn cannot_upgrade(cx: Context) -> Result<bool> {
    if !cx.get("engine_version").is_set() {
        return Ok(false);
    }
    // Without an answer, nothing says that the data must go.
    let Ok(reply) = cx.run(&call("GetCompatibleVersions")).await else { return Ok(false) };
    Ok(!reply
        .all("CompatibleVersions.TargetVersions")
        .iter()
        .any(|target| **target == cx.text("engine_version")))
}

async fn upgrade(mut cx: Context) -> Result<()> {
    let version = cx.text("engine_version").to_owned();
    let input = json!({"DomainName": cx.text("domain_name"), "TargetVersion": version});
    cx.call("UpgradeDomain", input).await?;
    let mut patience = cx.patience("the upgrade to end");
    // An earlier upgrade's failure shows until this one begins.
    let mut grace = cx.patience_for(engine::minutes(1), "the upgrade to begin");
    let mut has_begun = false;
    loop {
        cx.look().await?;
        if cx.found["EngineVersion"] == version && cx.found["UpgradeProcessing"] != true {
            return Ok(());
        }
        let progress = cx.run(&call("GetUpgradeStatus")).await?;
        match progress.text("StepStatus") {
            "FAILED" if has_begun || grace.is_spent() => return Err(upgrade_failure(&cx, &progress).await),
            "FAILED" => grace.pause().await?,
            status => {
                has_begun |= status == "IN_PROGRESS";
                patience.pause().await?;
            }
        }
    }
}

async fn upgrade_failure(cx: &Context, progress: &Json) -> Error {
    let history = cx.run(&call("GetUpgradeHistory").one_page()).await.unwrap_or_default();
    let issues = history.at("UpgradeHistories").all("StepsList.Issues");
    let issues: String = issues.iter().map(|issue| format!("\n  {}", issue.text(""))).collect();
    Error::Failed(format!("The upgrade failed at its step {}.{issues}", progress.text("UpgradeStep")))
}
