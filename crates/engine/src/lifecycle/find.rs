//! Finds an object in AWS, and waits on its status.

use std::sync::Arc;

use serde_json::Value as Json;
use tfplugin::Value;

use crate::error::Refusal;
use crate::recent::LAG;
use crate::{Call, Context, Definition, Error, JsonExt, Result, Status, mapping};

/// Denied, throttled and malformed are errors, never `Missing`.
pub(super) enum Sighting {
    Present(Json),
    /// Still listed, with a status that means gone.
    Ended(Json),
    Missing,
}

/// The items that `call` lists; none if AWS says that there is no such object.
pub(super) async fn list(cx: &Context, call: &Call) -> Result<Vec<Json>> {
    match cx.run(call).await {
        Ok(reply) => Ok(call.items(cx, reply)),
        Err(error) if Refusal::any(&cx.ty.definition.not_found, &error) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Leaves out what `read` returned but is not the object meant.
pub(super) fn narrowed(cx: &Context, read: &Call, items: Vec<Json>) -> Result<Vec<Json>> {
    let Definition { picked_by, narrow, gone_without, .. } = cx.ty.definition;
    let mut picked = Vec::new();
    let is_there =
        |item: &Json| gone_without.is_none_or(|member| !item.at(member).is_null() && item.at(member) != "");
    for item in items.into_iter().filter(is_there) {
        let held = if picked_by.is_empty() { Value::Null } else { mapping::attributes(cx, read, &item)? };
        if picked_by.iter().all(|path| !cx.get(path).is_set() || held.at(path) == cx.get(path)) {
            picked.push(item);
        }
    }
    match narrow {
        Some(narrow) => narrow(cx, picked),
        None => Ok(picked),
    }
}

pub(super) async fn sight(cx: &Context) -> Result<Sighting> {
    let definition = cx.ty.definition;
    let Some(read) = &definition.read else { return Ok(Sighting::Present(Json::Null)) };
    // Without its key a call would list everything, or nothing.
    if let Some(key) = definition.key.first().filter(|key| !cx.get(key).is_set()) {
        return Err(Error::Failed(format!("The state has no {key} to find it by.")));
    }
    let mut items = narrowed(cx, read, list(cx, read).await?)?;
    if let Some(member) = definition.id_member.filter(|_| !items.is_empty()) {
        // Some services fold a name's case, and some replies do not repeat the id.
        let is_it = |id: &str| id.eq_ignore_ascii_case(cx.id());
        // An import may name by its ARN an object that has a shorter id.
        let is_by_arn = !cx.ty.has_own_id() && cx.id().starts_with("arn:");
        let is_by_alias = is_by_arn || definition.is_alias.is_some_and(|is_alias| is_alias(cx.id()));
        items.retain(|item| is_by_alias || item[member].as_str().is_none_or(is_it));
        if items.is_empty() {
            return Err(Error::Failed(format!("{} described another object than this one.", read.operation)));
        }
    }
    let (mut ended, mut present): (Vec<Json>, Vec<Json>) =
        items.into_iter().partition(|item| cx.ty.has_ended(item));
    match (present.pop(), present.len()) {
        (Some(item), 0) => Ok(Sighting::Present(item)),
        (Some(_), others) => {
            Err(Error::Failed(format!("{} found {} objects for one key.", read.operation, others + 1)))
        }
        (None, _) => Ok(ended.pop().map_or(Sighting::Missing, Sighting::Ended)),
    }
}

impl Context {
    /// Describes the object afresh, into `found`. It was just written, so missing means not visible yet.
    pub async fn look(&mut self) -> Result<()> {
        let mut patience = self.patience_for(LAG, "AWS to show the object");
        loop {
            match sight(self).await? {
                Sighting::Present(item) => {
                    self.found = Arc::new(item);
                    return Ok(());
                }
                // An object made again under the same key is listed as the ended one for a while.
                Sighting::Ended(item) if self.ty.has_own_id() => {
                    return Err(failed(self, &item));
                }
                Sighting::Ended(_) | Sighting::Missing => patience.pause().await?,
            }
        }
    }

    /// Looks until `holds` is true of the description, or the action times out.
    pub async fn wait_until(&mut self, what: &str, holds: impl Fn(&Json) -> Result<bool>) -> Result<()> {
        let mut patience = self.patience(what);
        loop {
            self.look().await?;
            if holds(&self.found)? {
                return Ok(());
            }
            patience.pause().await?;
        }
    }

    /// Looks until the type's status is a ready one.
    pub async fn wait_until_ready(&mut self) -> Result<()> {
        let Some(Status { at, ready, failed: failures, .. }) = self.ty.definition.status else {
            return self.look().await;
        };
        let mut patience = self.patience("");
        loop {
            self.look().await?;
            let status = self.found.text(at);
            if failures.contains(&status) {
                return Err(failed(self, &self.found));
            }
            if ready.is_empty() || ready.contains(&status) {
                return Ok(());
            }
            match patience
                .awaiting(format!("the status {:?}; it is still {status:?}", ready[0]))
                .pause()
                .await
            {
                Err(error @ Error::TimedOut { .. }) if !reason(self, &self.found).is_empty() => {
                    return Err(Error::Failed(format!("{error}{}", reason(self, &self.found))));
                }
                paused => paused?,
            }
        }
    }
}

pub(super) fn failed(cx: &Context, item: &Json) -> Error {
    let status = cx.ty.definition.status.unwrap_or_default();
    Error::Failed(format!("Its status became {:?}.{}", item.text(status.at), reason(cx, item)))
}

fn reason(cx: &Context, item: &Json) -> String {
    let given = item.all(cx.ty.definition.status.unwrap_or_default().reason_at);
    match given.into_iter().filter_map(Json::as_str).collect::<Vec<_>>().join("; ") {
        reasons if reasons.is_empty() => reasons,
        reasons => format!(" AWS's reason: {reasons}"),
    }
}
