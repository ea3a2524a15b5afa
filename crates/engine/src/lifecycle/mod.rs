//! The engine's entry points. Each turns whatever happens into a true state and diagnostics.

mod action;
mod collision;
mod create;
mod data;
mod delete;
mod dependants;
mod find;
mod import;
mod list;
mod newer;
mod plan;
mod read;
mod recreate;
mod update;
mod upgrade;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use tfplugin::{Diagnostic, Value};

pub use import::ImportKey;
pub use upgrade::{upgrade_identity, upgrade_state};

use crate::home::Home;
use crate::{Context, Error, Implemented, Result, Session, identity, ledger, secrets, wanted};

/// An object as Terraform holds it.
#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub state: &'a Value,
    pub identity: &'a Value,
    pub private: &'a [u8],
}

/// A planned create, update or delete. `prior.state` is null for a create, and `planned` for a delete.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub prior: Stored<'a>,
    pub planned: &'a Value,
    pub config: &'a Value,
}

/// What Terraform should store, errors or not. A null state means that there is no object.
#[derive(Debug)]
pub struct Outcome {
    pub state: Value,
    pub identity: Value,
    pub diagnostics: Vec<Diagnostic>,
}

impl Session {
    pub async fn refresh(self: &Arc<Self>, ty: Implemented, stored: Stored<'_>) -> Outcome {
        let (cx, home) = match self.enter(ty, "read", stored, stored.state) {
            Ok(entered) => entered,
            Err(error) => return unchanged(ty, "read", stored, &error),
        };
        let (state, result) = match (read::refresh(&cx).await, home.doubt) {
            (Ok(Some(fresh)), _) => (ty.planner().settle_read(stored.state, fresh), Ok(())),
            (Ok(None), None) => (Value::Null, Ok(())),
            (Ok(None), Some(doubt)) => return unchanged(ty, "read", stored, &Error::Failed(doubt)),
            (Err(error), _) => return unchanged(ty, "read", stored, &error),
        };
        let mut outcome = finish(&cx, "read", state, stored.identity, result);
        outcome.diagnostics.extend(home.warning);
        outcome
    }

    pub async fn apply(self: &Arc<Self>, ty: Implemented, change: Change<'_>) -> Outcome {
        let Change { prior, planned, config } = change;
        let action = match (prior.state.is_null(), planned.is_null()) {
            (true, _) => "create",
            (false, false) if recreate::is_planned(self, ty, prior.state, planned) => "recreate",
            (false, false) => "update",
            (false, true) => "delete",
        };
        let subject = if planned.is_null() { prior.state } else { planned };
        let (mut cx, home) = match self.enter(ty, action, prior, subject) {
            Ok(entered) => entered,
            Err(error) => return unchanged(ty, action, prior, &error),
        };
        if !planned.is_null() {
            cx.aim(change);
        }
        // Each step records here what AWS now holds, so that it outlives an error or a panic.
        let mut state = prior.state.clone();
        let result = guarded(async {
            let _turn = take_turn(&cx).await?;
            match action {
                "recreate" => recreate::recreate(&mut cx, change, &mut state).await,
                "create" => create::create(&mut cx, &mut state).await,
                "update" => update::update(&mut cx, &mut state).await,
                _ => delete::delete(&cx, home.doubt, &mut state).await,
            }
        })
        .await;
        let state = match (&result, state) {
            (_, Value::Null) => Value::Null,
            (Err(_), state) if action != "create" => ty.planner().settle_read(prior.state, state),
            (_, state) => ty.planner().settle_apply(planned, state),
        };
        let mut outcome = finish(&cx, action, state, prior.identity, result);
        secrets::redact(&mut outcome.diagnostics, &ty.schema.fields, &[config, prior.state]);
        outcome
    }

    /// The context for an action on `subject`, in the object's own region and account.
    fn enter(
        self: &Arc<Self>,
        ty: Implemented,
        action: &str,
        stored: Stored,
        subject: &Value,
    ) -> Result<(Context, Home)> {
        let home = match stored.state {
            Value::Null => Home::of_new(self, ty, subject),
            state => Home::of(self, ty, state, stored.identity)?,
        };
        let timeout = ty.planner().timeout(action, subject, stored.private).max(ty.definition.least_time);
        Ok((Context::new(self, ty, stored.state.clone(), &home.region, timeout), home))
    }
}

impl Context {
    fn aim(&mut self, Change { planned, config, .. }: Change) {
        let mut planned = planned.clone();
        if self.ty.takes_tags() && !planned.get("tags_all").is_wholly_known() {
            planned.insert("tags_all", self.settings().all_tags(planned.get("tags")));
        }
        self.creating = self.prior.is_null();
        self.config = Arc::new(config.clone());
        self.object = Arc::new(wanted::to_send(self.ty.schema, &planned, config));
        self.goal = Arc::new(wanted::goal(self.ty.schema, &planned, config));
        if self.ty.is_regional() {
            self.set("region", self.region.to_string());
        }
        for name in ["id", "arn"] {
            if planned.get(name).is_unknown() && !self.creating {
                self.set(name, self.prior.get(name).clone());
            }
        }
    }
}

/// Changes under one parent take turns, and so do changes to one upserted object.
async fn take_turn(cx: &Context) -> Result<Option<impl Send + use<>>> {
    let parent = cx.ty.definition.parent.map(|parent| format!("{parent} {}", cx.text(parent)));
    match parent.or_else(|| ledger::upsert_key(cx)) {
        Some(key) => cx.session.turn(&key).await.map(Some),
        None => Ok(None),
    }
}

async fn guarded(work: impl Future<Output = Result<()>>) -> Result<()> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(Error::own_fault()))
}

fn finish(cx: &Context, action: &str, state: Value, known_identity: &Value, result: Result<()>) -> Outcome {
    let mut diagnostics = cx.take_warnings();
    diagnostics.extend(result.err().map(|error| failure(cx.ty, action, &cx.object, &error)));
    secrets::redact(&mut diagnostics, &cx.ty.schema.fields, &[&cx.object, &state]);
    Outcome { identity: identity::of(cx, &state, known_identity), state, diagnostics }
}

fn unchanged(ty: Implemented, action: &str, stored: Stored, error: &Error) -> Outcome {
    let mut diagnostics = vec![failure(ty, action, stored.state, error)];
    secrets::redact(&mut diagnostics, &ty.schema.fields, &[stored.state]);
    Outcome { state: stored.state.clone(), identity: stored.identity.clone(), diagnostics }
}

fn failure(ty: Implemented, action: &str, object: &Value, error: &Error) -> Diagnostic {
    Diagnostic::error(format!("Cannot {action} {}", title(ty, object)), error.to_string())
}

/// The type, with the object's id or else its name.
fn title(ty: Implemented, object: &Value) -> String {
    match ["id", "name"].iter().map(|attribute| object.get(attribute)).find(|value| value.is_set()) {
        Some(name) => format!("{} ({})", ty.name(), name.text()),
        None => ty.name().to_owned(),
    }
}
