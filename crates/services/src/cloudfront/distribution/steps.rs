//! The calls of a distribution's life.

use engine::{Context, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

use super::{NEW_CONFIG, config, get};
use crate::cloudfront::wire;
use crate::common::input::edit_each;

pub async fn create(cx: Context, mut input: Json) -> Result<Json> {
    edit_each(&mut input, NEW_CONFIG, &mut config::complete);
    input["DistributionConfigWithTags"]["Tags"] = cx.wanted_tags().to_json();
    let reference = input.at(NEW_CONFIG).text("CallerReference").to_owned();
    match wire::send(cx.clone(), "CreateDistributionWithTags", input).await {
        // After a lost reply, AWS refuses our own reference, and ends its message with the holder's id.
        Err(error) if error.has_code("DistributionAlreadyExists") => {
            let id = error.refusal().and_then(|refusal| refusal.message.split_whitespace().next_back());
            let holder = cx.call("GetDistribution", json!({"Id": id})).await.unwrap_or_default();
            let is_ours = holder.text("Distribution.DistributionConfig.CallerReference") == reference;
            if is_ours { Ok(holder) } else { Err(error) }
        }
        result => result,
    }
}

pub async fn read(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("GetDistribution", input).await?;
    edit_each(&mut reply, "Distribution.DistributionConfig", &mut |it| {
        config::without_idle_settings(&cx, it)
    });
    Ok(reply)
}

pub async fn update(cx: Context, mut input: Json) -> Result<Json> {
    edit_each(&mut input, "DistributionConfig", &mut config::complete);
    input["DistributionConfig"]["CallerReference"] = cx.text("caller_reference").into();
    wire::send_versioned(cx, call("UpdateDistribution"), "UpdateDistribution", get, input).await
}

pub async fn wait_if_asked(cx: Context) -> Result<()> {
    if cx.get("wait_for_deployment").is_true() {
        deployed(&cx).await?;
    }
    Ok(())
}

/// The distribution, once its last change has reached every edge location.
async fn deployed(cx: &Context) -> Result<Json> {
    let mut patience = cx.patience("the distribution to be deployed");
    loop {
        let reply = cx.run(&get()).await?;
        if reply.text("Distribution.Status") == "Deployed" {
            return Ok(reply);
        }
        patience.pause().await?;
    }
}

/// AWS deletes only a distribution that is disabled, and that sends no traffic to a staging one.
pub async fn disable(cx: Context) -> Result<()> {
    if cx.get("continuous_deployment_policy_id").is_set() {
        let policy = cx.text("continuous_deployment_policy_id");
        let calls = ["GetContinuousDeploymentPolicy", "UpdateContinuousDeploymentPolicy"];
        match switch_off(&cx, calls, "ContinuousDeploymentPolicy", policy).await {
            Err(error) if error.has_code("NoSuchContinuousDeploymentPolicy") => {}
            result => result?,
        }
    }
    switch_off(&cx, ["GetDistribution", "UpdateDistribution"], "Distribution", cx.id()).await
}

/// Sends an object's configuration back as AWS holds it, but for `Enabled`.
async fn switch_off(cx: &Context, [read, write]: [&'static str; 2], noun: &str, id: &str) -> Result<()> {
    let member = format!("{noun}Config");
    let mut patience = cx.patience_for(minutes(1), "other changes to the object to end");
    loop {
        let mut reply = cx.call(read, json!({"Id": id})).await?;
        let mut config = reply[noun][&member].take();
        if config["Enabled"] != true {
            return Ok(());
        }
        config["Enabled"] = false.into();
        match cx.call(write, json!({"Id": id, "IfMatch": reply["ETag"], &member: config})).await {
            Err(error) if wire::is_outdated(&error) && !patience.is_spent() => patience.pause().await?,
            result => return result.map(drop),
        }
    }
}

pub async fn delete(cx: Context, input: Json) -> Result<Json> {
    if cx.get("retain_on_delete").is_true() {
        return Ok(Json::Null);
    }
    deployed(&cx).await?;
    let delete = call("DeleteDistribution").retry_on("DistributionNotDisabled", minutes(3));
    wire::send_versioned(cx, delete, "DeleteDistribution", get, input).await
}
