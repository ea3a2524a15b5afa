//! Puts back what AWS deleted with an object, when the same apply makes that object again.

use serde_json::Value as Json;

use super::{find, title};
use crate::{Context, Dependants, Error, JsonExt, Result};

/// Lists the dependants just before their parent is deleted.
pub(super) async fn note(cx: &Context) -> Result<()> {
    let mut kinds = Vec::new();
    for kind in &cx.ty.definition.dependants {
        kinds.push(list(cx, kind).await?);
    }
    if kinds.iter().any(|items| !items.is_empty()) {
        cx.session.ledger.keep_dependants(cx, kinds);
    }
    Ok(())
}

/// Follows a create, whose result is `made`. Whatever cannot be put back is printed in the error.
pub(super) async fn put_back(cx: &Context, made: Result<()>, parent_exists: bool) -> Result<()> {
    let mut failure = made.err();
    let (mut restored, mut lost) = (String::new(), String::new());
    for (kind, mut items) in cx.ty.definition.dependants.iter().zip(cx.session.ledger.take_dependants(cx)) {
        items.retain(|item| !cx.session.ledger.was_deleted(item.text(kind.arn_member)));
        for item in items {
            let result = if parent_exists { Some(put(cx, kind, &item).await) } else { None };
            match result {
                Some(Ok(arn)) => restored += &format!("\n  {} {arn}", item.text(kind.name_member)),
                unrestored => {
                    // The peer does not make this call, so a role that lacks it must still succeed.
                    failure = failure.or(unrestored.and_then(Result::err).filter(|error| !error.is_denied()));
                    lost += &format!("\n  {} {}", kind.put.operation, input(cx, kind, &item)?);
                }
            }
        }
    }
    if !restored.is_empty() {
        cx.warn(
            format!("Put back what AWS deleted with {}", title(cx.ty, &cx.object)),
            format!("AWS deleted these with the old object. They exist again, with these ARNs:\n{restored}"),
        );
    }
    let loss = format!(
        "AWS deleted these with the old object, and they could not be put back. The next plan creates those that \
         Terraform manages. These calls would make them again:\n{lost}"
    );
    match failure {
        _ if lost.is_empty() => failure.map_or(Ok(()), Err),
        Some(error) => Err(Error::Failed(format!("{error}\n\n{loss}"))),
        None => {
            cx.warn(
                format!("Not allowed to put back what AWS deleted with {}", title(cx.ty, &cx.object)),
                loss,
            );
            Ok(())
        }
    }
}

/// The peer does not make this call, so a role may lack it.
async fn list(cx: &Context, kind: &Dependants) -> Result<Vec<Json>> {
    match find::list(cx, &kind.list).await {
        Err(error) if error.is_denied() => Ok(Vec::new()),
        listed => listed,
    }
}

/// Returns the dependant's new ARN. One that something else has already made again is left as it is.
async fn put(cx: &Context, kind: &Dependants, item: &Json) -> Result<String> {
    let arn_among = |listed: Vec<Json>| {
        let same = listed.into_iter().find(|other| other[kind.name_member] == item[kind.name_member]);
        same.map(|same| same.text(kind.arn_member).to_owned())
    };
    // The old ARN may be a stale read of the one that was deleted.
    if let Some(arn) = arn_among(list(cx, kind).await?).filter(|arn| arn != item.text(kind.arn_member)) {
        return Ok(arn);
    }
    let reply = cx.send(&kind.put, input(cx, kind, item)?).await?;
    match reply.text(kind.arn_member) {
        "" => Ok(arn_among(list(cx, kind).await.unwrap_or_default()).unwrap_or_default()),
        arn => Ok(arn.to_owned()),
    }
}

fn input(cx: &Context, kind: &Dependants, item: &Json) -> Result<Json> {
    let members = cx.ty.input_of(&kind.put)?.members();
    Ok(members.filter_map(|(name, _)| Some((name, item.get(name)?.clone()))).collect())
}
