//! EKS makes each change as an update with a status of its own.

use engine::{Call, Context, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};

/// An operation that starts an update, and is done when that has ended.
pub fn awaited(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx, input| update(cx, operation, input))
}

async fn update(cx: Context, operation: &'static str, input: Json) -> Result<Json> {
    let mut which = json!({"name": input.get("clusterName").or(input.get("name"))});
    for member in ["addonName", "capabilityName", "nodegroupName"] {
        which[member] = input[member].clone();
    }
    let mut reply =
        cx.send(&call(operation).blocked_by("ResourceInUseException: in progress"), input).await?;
    which["updateId"] = reply.text("update.id").into();
    let mut patience = cx.patience("the update to end");
    loop {
        match reply.text("update.status") {
            "Successful" => return Ok(reply),
            status @ ("Failed" | "Cancelled") => {
                let reasons: Vec<String> = reply.all("update.errors").into_iter().map(reason).collect();
                return Err(Error::Failed(format!("The update ended as {status}: {}", reasons.join("; "))));
            }
            _ => patience.pause().await?,
        }
        reply = cx.call("DescribeUpdate", which.clone()).await?;
    }
}

fn reason(error: &Json) -> String {
    let resources: Vec<&str> = error.all("resourceIds").iter().map(|id| id.text("")).collect();
    let places = if resources.is_empty() { String::new() } else { format!(" ({})", resources.join(", ")) };
    format!("{}: {}{places}", error.text("errorCode"), error.text("errorMessage"))
}
