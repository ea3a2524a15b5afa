//! Creates an object, then catches up on whatever the create call could not carry.

use std::sync::Arc;

use serde_json::Value as Json;
use tfplugin::Value;

use super::collision::NameGuard;
use super::{dependants, read, title, update};
use crate::error::Refusal;
use crate::paths::{is_within, overlay};
use crate::{Call, Context, Error, JsonExt, Result, Unique, mapping, tags};

pub(super) async fn create(cx: &mut Context, state: &mut Value) -> Result<()> {
    let made = make(cx, state).await;
    dependants::put_back(cx, made, !state.is_null()).await
}

async fn make(cx: &mut Context, state: &mut Value) -> Result<()> {
    let definition = cx.ty.definition;
    let other = definition.other_creates.iter().find(|call| call.when.holds(&cx.object));
    let call = other.or(definition.create.as_ref());
    let call = call.ok_or_else(|| Error::failed("The type declares no create call."))?;
    if let Some(name) = definition.generated_name {
        name.fill(cx);
    }
    let _turn = NameGuard::turn(cx).await?;
    let guard = NameGuard::check(cx).await?;
    let sent = send(cx, call).await;
    let was_recovered = sent.is_err();
    let (id, carried_tags) = match sent {
        Ok((reply, carried_tags)) => {
            cx.created = Arc::new(reply);
            learn_key(cx, call)?;
            if let Some(given) = definition.given_once.map(|pick| pick(cx)) {
                overlay(Arc::make_mut(&mut cx.object), given);
            }
            (id_in(cx, call, &cx.created)?, carried_tags && !guard.found_holder())
        }
        Err(error) => (guard.recover(cx, error).await?, false),
    };
    if let Some(holder) = definition.id_holder {
        cx.set(holder, id.as_str());
    }
    cx.set("id", id);
    *state = Value::clone(&cx.object);
    remember(cx, state);
    cx.session.ledger.record_create(cx);
    if matches!(definition.unique, Some(Unique::Not)) {
        cx.warn_if_twin();
    }
    if definition.given_once.is_some() && was_recovered {
        return Err(Error::failed(
            "AWS made it, but the reply was lost, and with it what AWS gives only once. Apply again to replace it.",
        ));
    }

    cx.wait_until_ready().await?;
    let mut written = Vec::new();
    for (paths, hook) in &definition.after_create {
        hook.run(cx.clone()).await?;
        written.extend(*paths);
    }
    if !definition.after_create.is_empty() {
        cx.look().await?;
    }
    *state = read::attributes(cx).await?;
    remember(cx, state);

    cx.prior = Arc::new(state.clone());
    learn_choices(cx, state);
    let linked = mapping::input_links(cx.ty, call)?;
    let by_hand = [call.sent_by_hand.as_slice(), &written].concat();
    let is_left = |path: &str| {
        // A call may leave out a part of a block that it carries.
        let is_linked = call.sends.touches(path) && linked.iter().any(|link| is_within(path, &link.path));
        !is_linked && !by_hand.iter().any(|sent| is_within(path, sent))
    };
    written.extend(update::write(cx, state, &is_left, !carried_tags).await?);
    // What an upsert replaced may still be read in its place.
    if matches!(definition.unique, Some(Unique::Upsert(_))) {
        let sent: Vec<_> = linked.iter().map(|link| link.field.name.as_str()).collect();
        written.extend(update::stale_paths(cx, state, &sent));
    }
    if written.is_empty() && tags::have_landed(cx, state) {
        return Ok(());
    }
    written.push(update::TAGS);
    update::read_back(cx, state, &written).await
}

/// Returns the reply, and whether the call took the tags.
async fn send(cx: &Context, call: &Call) -> Result<(Json, bool)> {
    let untagged = mapping::input(cx, call)?;
    let mut tagged = untagged.clone();
    if cx.ty.takes_tags() && tags::put_in_create(cx, cx.ty.input_of(call)?, &mut tagged) {
        match call.run(cx, tagged).await {
            Err(error) if Refusal::any(&call.refuses_tags, &error) => {}
            result => return Ok((result?, true)),
        }
    }
    Ok((call.run(cx, untagged).await?, false))
}

/// A part of a composite key may be AWS's to choose.
fn learn_key(cx: &mut Context, call: &Call) -> Result<()> {
    let definition = cx.ty.definition;
    let Some(read) = definition.read.as_ref().filter(|_| definition.compose_id.is_some()) else {
        return Ok(());
    };
    let made = mapping::attributes(cx, read, cx.created.at(call.at))?;
    for name in definition.key {
        if cx.get(name).is_null() && !cx.is_configured(name) && made.get(name).is_set() {
            cx.set(name, made.get(name));
        }
    }
    Ok(())
}

fn id_in(cx: &Context, call: &Call, reply: &Json) -> Result<String> {
    let definition = cx.ty.definition;
    if let Some(compose) = &definition.compose_id {
        return Ok(compose(&cx.object));
    }
    if let Some(id) = definition.singleton_id {
        return Ok(id(cx));
    }
    if let Some(attribute) = definition.id_attribute {
        return Ok(cx.text(attribute).to_owned());
    }
    let member = definition.id_member.unwrap_or_default();
    match reply.at(call.at).text(member) {
        "" => Err(Error::Failed(format!(
            "{} succeeded, but its reply has no {member}. The object may exist; look for it before applying again.",
            call.operation
        ))),
        id => Ok(definition.naming.id_from(id)),
    }
}

fn remember(cx: &Context, state: &Value) {
    for name in ["id", "arn"] {
        cx.session.recent.made(state.get(name).text(), &cx.ty.definition.not_found);
    }
}

/// The updates that follow may need what AWS has chosen, such as the ARN.
fn learn_choices(cx: &mut Context, fresh: &Value) {
    for (name, value) in fresh.entries() {
        if name != update::TAGS && !cx.is_configured(name) && cx.get(name).is_null() && value.is_set() {
            cx.set(name, value);
        }
    }
}

impl Context {
    /// Follows a create call that has neither a token nor a unique name.
    pub fn warn_if_twin(&self) {
        if self.lost_a_reply() {
            self.warn(
                format!("{} may have a twin", title(self.ty, &self.object)),
                "A reply from AWS was lost, so the create was sent again, and AWS offers no way to tell whether \
                 the first one took effect. Look for a second object with the same settings, and delete it.",
            );
        }
    }
}
