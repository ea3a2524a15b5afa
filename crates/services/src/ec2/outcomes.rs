//! Calls that succeed although they did nothing, and changes that no call can make.

use engine::{Call, Context, Error, Hook, JsonExt, call, minutes};
use serde_json::Value as Json;

/// A call for many objects, which lists those that it failed for. `lag` is an error that may pass.
pub fn for_many(operation: &'static str, lag: Option<&'static str>) -> Call {
    call(operation).via(&[], move |cx: Context, input: Json| async move {
        let mut patience = cx.patience_for(minutes(2), operation);
        loop {
            let send = lag.into_iter().fold(call(operation), |send, lag| send.retry_on(lag, minutes(2)));
            let reply = cx.send(&send, input.clone()).await?;
            let (code, message) =
                (reply.text("Unsuccessful.Error.Code"), reply.text("Unsuccessful.Error.Message"));
            if code.is_empty() || (operation.starts_with("Delete") && code.ends_with(".NotFound")) {
                return Ok(reply);
            }
            // What a create names may be too new to show.
            if !code.ends_with(".NotFound") || patience.is_spent() {
                return Err(Error::Failed(format!("{operation} failed with {code}: {message}")));
            }
            patience.pause().await?;
        }
    })
}

/// The update of an argument that the schema changes in place and AWS cannot. The peer reports success, and plans
/// the same change ever after.
pub fn cannot_change(attribute: &'static str) -> impl Hook<()> {
    move |_: Context| async move {
        Err(Error::Failed(format!(
            "AWS cannot change {attribute}. Restore its value, or use -replace to get a new object."
        )))
    }
}
