//! Deletes a subnet or a security group in spite of the network interfaces that Lambda leaves behind.

use std::time::Duration;

use engine::{Call, Context, Error, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};

use super::filtered;

const BLOCKED: [&str; 2] = ["DependencyViolation", "InvalidGroup.InUse"];
/// AWS documents 20 minutes, and users have seen this long. It is waited out whatever `timeouts` says.
const LINGER: Duration = minutes(45);

/// `filter` finds the object's interfaces by its id.
pub fn outlasting(operation: &'static str, filter: &'static str) -> Call {
    let blockable = BLOCKED.into_iter().fold(call(operation), Call::blocked_by);
    blockable.via(&[], move |cx, input| delete(cx, operation, filter, input))
}

async fn delete(cx: Context, operation: &'static str, filter: &str, input: Json) -> Result<Json> {
    let (mut for_others, mut for_lambda) = (cx.patience(operation), cx.patience_for(LINGER, operation));
    let mut had_some = false;
    loop {
        let error = match cx.call(operation, input.clone()).await {
            Err(error) if BLOCKED.iter().any(|code| error.has_code(code)) => error,
            result => return result,
        };
        let has_some = delete_idle(&cx, filter).await?;
        // The last one may have gone since the refusal.
        let waits_for_lambda = (has_some || had_some) && !for_lambda.is_spent();
        let patience = if waits_for_lambda { &mut for_lambda } else { &mut for_others };
        if patience.is_spent() {
            return Err(error);
        }
        patience.pause().await?;
        had_some = has_some;
    }
}

/// Lambda cannot delete its own once the function's role is gone. Returns whether there were any, idle or not.
async fn delete_idle(cx: &Context, filter: &str) -> Result<bool> {
    let search = filtered(&[(filter, cx.id()), ("description", "AWS Lambda VPC ENI*")]);
    let reply = or_denied(cx.call("DescribeNetworkInterfaces", search).await)?;
    let delete = call("DeleteNetworkInterface")
        .tolerate("InvalidNetworkInterfaceID.NotFound")
        .tolerate("InvalidNetworkInterface.InUse");
    let interfaces = reply.all("NetworkInterfaces");
    for idle in interfaces.iter().filter(|interface| interface["Status"] == "available") {
        or_denied(cx.send(&delete, json!({"NetworkInterfaceId": idle["NetworkInterfaceId"]})).await)?;
    }
    Ok(!interfaces.is_empty())
}

fn or_denied(result: Result<Json>) -> Result<Json> {
    result.or_else(|error: Error| if error.is_denied() { Ok(Json::Null) } else { Err(error) })
}
