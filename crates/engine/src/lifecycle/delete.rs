//! Deletes an object. One that is already gone counts as deleted.

use tfplugin::Value;

use super::dependants;
use super::find::{Sighting, failed, sight};
use crate::error::Refusal;
use crate::{Call, Context, Error, JsonExt, Result};

/// `doubt` says why a not-found would not prove that the object is gone.
pub(super) async fn delete(cx: &Context, doubt: Option<String>, state: &mut Value) -> Result<()> {
    let definition = cx.ty.definition;
    let call = definition.delete.as_ref().filter(|call| call.when.holds(&cx.object));
    // After a create-first replacement, the old resource and the new can be one object.
    let Some(call) = call.filter(|_| !cx.session.ledger.has_new_owner(cx)) else {
        *state = Value::Null;
        return Ok(());
    };
    // Some deletes succeed on an object that they cannot find.
    if let Some(doubt) = doubt
        && !matches!(sight(cx).await?, Sighting::Present(_))
    {
        return Err(Error::Failed(doubt));
    }
    dependants::note(cx).await?;
    let deleted = remove(cx, call).await;
    // From here on, not found is the answer hoped for, and no longer lag.
    cx.session.recent.forget(cx.id());
    cx.session.recent.forget(cx.text("arn"));
    match deleted {
        Ok(()) if call.then_wait => wait_until_gone(cx).await?,
        Ok(()) => {}
        Err(error) if Refusal::any(&definition.not_found, &error) => confirm_gone(cx, error).await?,
        Err(error) => return Err(with_blockers(cx, call, error).await),
    }
    cx.session.ledger.record_delete(cx);
    *state = Value::Null;
    for hook in &definition.after_delete {
        hook.run(cx.clone()).await?;
    }
    Ok(())
}

async fn remove(cx: &Context, call: &Call) -> Result<()> {
    for hook in &cx.ty.definition.before_delete {
        hook.run(cx.clone()).await?;
    }
    cx.run(call).await.map(drop)
}

/// A step before the delete may have missed something else, and a service has one code for all that it misses.
async fn confirm_gone(cx: &Context, error: Error) -> Result<()> {
    let is_from_delete =
        |call: &Call| error.refusal().is_some_and(|refusal| refusal.operation == call.operation);
    if cx.ty.definition.delete.as_ref().is_some_and(is_from_delete) {
        return Ok(());
    }
    if let Sighting::Present(_) = sight(cx).await? { Err(error) } else { Ok(()) }
}

async fn wait_until_gone(cx: &Context) -> Result<()> {
    let mut patience = cx.patience("the object to go");
    let status = cx.ty.definition.status.unwrap_or_default();
    let mut has_begun = false;
    while let Sighting::Present(item) = sight(&cx.expecting_absence()).await? {
        // A failure that shows from the start is an earlier one.
        let has_failed = status.failed.contains(&item.text(status.at));
        if has_failed && has_begun {
            return Err(failed(cx, &item));
        }
        has_begun |= !has_failed;
        patience.pause().await?;
    }
    Ok(())
}

/// The peer does not make these calls, so if they fail, AWS's own error stands alone.
async fn with_blockers(cx: &Context, call: &Call, error: Error) -> Error {
    let was_blocked = call.retries.iter().any(|retry| retry.refusal.matches(&error));
    let Some(hook) = cx.ty.definition.blockers.as_ref().filter(|_| was_blocked) else { return error };
    match hook.run(cx.clone()).await {
        Ok(blockers) if !blockers.is_empty() => {
            Error::Failed(format!("{error}\n\nThese still use it:\n  {}", blockers.join("\n  ")))
        }
        _ => error,
    }
}
