//! `aws_msk_scram_secret_association`, which holds all of a cluster's secrets.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SECRETS: &str = "secret_arn_list";
const ADD: &str = "BatchAssociateScramSecret";
const REMOVE: &str = "BatchDisassociateScramSecret";
const MOST_IN_A_CALL: usize = 10;

pub fn define() -> Definition {
    let of_all = |operation| {
        call(operation).via(&[SECRETS], move |cx, _| async move {
            send(&cx, operation, cx.get(SECRETS).items().iter().collect()).await.map(|()| Json::Null)
        })
    };
    Definition::new(super::service())
        .named_by("cluster_arn", "ClusterArn")
        .located_by("cluster_arn")
        .unique(Unique::Upsert(&["cluster_arn", SECRETS]))
        .gone_on(&["NotFoundException"])
        .create(of_all(ADD))
        .read(call("ListScramSecrets").keeping(is_there))
        .update_with(&[SECRETS], change)
        .delete(of_all(REMOVE))
}

/// It is gone once the cluster has no secrets, unless that is what it asks for.
fn is_there(cx: &Context, listing: &Json) -> bool {
    !listing.all("SecretArnList").is_empty() || !cx.get(SECRETS).is_set()
}

async fn change(cx: Context) -> Result<()> {
    send(&cx, ADD, cx.added(SECRETS)).await?;
    send(&cx, REMOVE, cx.removed(SECRETS)).await
}

/// The call succeeds even for secrets that it leaves out. One that is already as wanted is no failure.
async fn send(cx: &Context, operation: &'static str, secrets: Vec<&Value>) -> Result<()> {
    let cluster = cx.text("cluster_arn");
    for batch in secrets.chunks(MOST_IN_A_CALL) {
        let arns: Vec<&str> = batch.iter().map(|secret| secret.text()).collect();
        let reply = cx.call(operation, json!({"ClusterArn": cluster, "SecretArnList": arns})).await?;
        let left_out = reply.all("UnprocessedScramSecrets");
        if left_out.is_empty() {
            continue;
        }
        let held = cx.call("ListScramSecrets", json!({"ClusterArn": cluster})).await?;
        let is_wrong =
            |it: &&Json| held.all("SecretArnList").contains(&&it["SecretArn"]) != (operation == ADD);
        let reason = |it: &Json| format!("{}: {}", it.text("SecretArn"), it.text("ErrorMessage"));
        let reasons: Vec<String> = left_out.into_iter().filter(is_wrong).map(reason).collect();
        if !reasons.is_empty() {
            return Err(Error::Failed(format!(
                "{operation} left out these secrets:\n  {}",
                reasons.join("\n  ")
            )));
        }
    }
    Ok(())
}
