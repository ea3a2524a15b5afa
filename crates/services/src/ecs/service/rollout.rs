//! Waits for a service's steady state, and explains a deployment that does not reach it.

use std::sync::atomic::{AtomicBool, Ordering};

use engine::{Context, Error, JsonExt, Result};
use serde_json::{Value as Json, json};

const EVENTS_SHOWN: usize = 5;

pub async fn after_create(cx: Context) -> Result<()> {
    wait(cx.clone(), &cx.created["service"]).await
}

/// `written` is the service as the reply to a write describes it.
pub async fn wait(mut cx: Context, written: &Json) -> Result<()> {
    if !cx.get("wait_for_steady_state").is_true() {
        return Ok(());
    }
    let was_seen = AtomicBool::new(false);
    match cx.wait_until("a steady state", |service| is_steady(service, primary(written), &was_seen)).await {
        Err(Error::Interrupted) if cx.get("sigint_rollback").is_true() => {
            roll_back(&cx, written).await?;
            Err(Error::Interrupted)
        }
        Err(error @ (Error::TimedOut { .. } | Error::Failed(_))) => {
            Err(Error::Failed(format!("{error}{}", latest_events(&cx.found))))
        }
        result => result,
    }
}

/// Null under another controller than ECS's own.
fn primary(service: &Json) -> &Json {
    service.all("deployments").into_iter().find(|it| it["status"] == "PRIMARY").unwrap_or(&Json::Null)
}

/// A service that has been rolled back is steady too, so the deployment itself is followed.
fn is_steady(service: &Json, ours: &Json, was_seen: &AtomicBool) -> Result<bool> {
    let (deployments, current) = (service.all("deployments"), primary(service));
    let listed = deployments.iter().find(|it| it["id"] == ours["id"]);
    was_seen.fetch_or(listed.is_some(), Ordering::Relaxed);
    if let Some(failed) = listed.filter(|it| it["rolloutState"] == "FAILED") {
        return Err(Error::Failed(format!("The deployment failed: {}", failed.text("rolloutStateReason"))));
    }
    if !ours.is_null() && current["id"] != ours["id"] {
        // A stale read shows the deployment before ours.
        if !was_seen.load(Ordering::Relaxed) {
            return Ok(false);
        }
        let reason = current.text("rolloutStateReason");
        return Err(Error::Failed(format!(
            "The deployment was rolled back, or another took its place. {reason}"
        )));
    }
    let has_its_tasks = service["runningCount"] == service["desiredCount"];
    Ok(deployments.len() <= 1 && has_its_tasks && current["rolloutState"] != "IN_PROGRESS")
}

/// AWS lists the newest first.
fn latest_events(service: &Json) -> String {
    let line = |event: &Json| format!("\n  {} {}", event.text("createdAt"), event.text("message"));
    match service.all("events").into_iter().take(EVENTS_SHOWN).map(line).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("\n\nThe service's latest events:{lines}"),
    }
}

async fn roll_back(cx: &Context, written: &Json) -> Result<()> {
    let is_ours = primary(&cx.found)["id"] == primary(written)["id"];
    let deployment = if is_ours { &cx.found["currentServiceDeployment"] } else { &Json::Null };
    if deployment.is_null() {
        cx.warn(
            "The deployment was not rolled back",
            "AWS did not show it yet when the run was interrupted.",
        );
        return Ok(());
    }
    let input = json!({"serviceDeploymentArn": deployment, "stopType": "ROLLBACK"});
    cx.even_if_interrupted().call("StopServiceDeployment", input).await?;
    cx.warn("The deployment is being rolled back", "The run was interrupted, and sigint_rollback is set.");
    Ok(())
}
