//! `aws_route53_delegation_set`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::names;

pub fn define() -> Definition {
    Definition::new(super::service())
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["NoSuchDelegationSet"])
        .create(
            super::with_named_reference("CreateReusableDelegationSet").at("DelegationSet").via(&[], create),
        )
        .read(call("GetReusableDelegationSet").at("DelegationSet").via(&[], describe))
        .delete(call("DeleteReusableDelegationSet"))
        .unreadable(&["reference_name"])
        .convert("id", Value::to_json, |id| names::bare_id(id.text("")).into())
        .derive("arn", |cx| super::arn(cx, "delegationset"))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// A repeat with the same reference is refused, so after a lost reply the set is found by that reference.
async fn create(cx: Context, input: Json) -> Result<Json> {
    let reference = input[super::REFERENCE].clone();
    let error = match cx.call("CreateReusableDelegationSet", input).await {
        Err(error) if error.follows_lost_reply() => error,
        result => return result,
    };
    let listed = cx.call("ListReusableDelegationSets", json!({})).await.unwrap_or_default();
    let ours = listed.all("DelegationSets").into_iter().find(|set| set[super::REFERENCE] == reference);
    ours.map(|set| json!({"DelegationSet": set})).ok_or(error)
}

/// AWS puts a path before the id that it was asked for.
async fn describe(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("GetReusableDelegationSet", input).await?;
    reply["DelegationSet"]["Id"] = names::bare_id(reply.text("DelegationSet.Id")).to_owned().into();
    Ok(reply)
}
