//! Adds to the planner's plan what needs the session: the object's home, lookups in AWS, and other resources' plans.

use std::borrow::Cow;
use std::sync::Arc;

use planner::{Plan, Request, Settings};
use tfplugin::{Diagnostic, Path, Value};

use super::recreate::kept_name;
use super::{Stored, failure, title};
use crate::home::Home;
use crate::ledger::Fate;
use crate::{Call, Context, Error, Implemented, Result, Session, minutes, tags};

impl Session {
    /// `proposed` is Terraform's merge of `config` and the prior state; null for a destroy.
    pub async fn plan(
        self: &Arc<Self>,
        ty: Implemented,
        stored: Stored<'_>,
        config: &Value,
        proposed: &Value,
    ) -> Plan {
        let request = Request {
            prior: stored.state,
            config,
            proposed,
            prior_private: stored.private,
            settings: &self.settings,
        };
        let planned = async {
            Home::check_partition(self, ty, config)?;
            let plan = match stored.state.is_null() {
                true => ty.planner().plan(request),
                false => plan_existing(self.enter(ty, "read", stored, stored.state)?.0, request).await?,
            };
            self.check_by_lookup(ty, stored.state, &plan.state).await?;
            Ok(plan)
        };
        let refused =
            |error| Plan { diagnostics: vec![failure(ty, "plan", stored.state, &error)], ..Plan::default() };
        planned.await.unwrap_or_else(refused)
    }

    async fn check_by_lookup(
        self: &Arc<Self>,
        ty: Implemented,
        prior: &Value,
        planned: &Value,
    ) -> Result<()> {
        for (attribute, check) in &ty.definition.plan_checks {
            if planned.get(attribute).is_set() && planned.get(attribute) != prior.get(attribute) {
                let region = Home::of_new(self, ty, planned).region;
                check.run(Context::new(self, ty, planned.clone(), &region, minutes(2))).await?;
            }
        }
        Ok(())
    }
}

async fn plan_existing(cx: Context, request: Request<'_>) -> Result<Plan> {
    if request.proposed.is_null() {
        check_fate(&cx, Fate::Destroyed)?;
        return Ok(cx.ty.planner().plan(request));
    }
    // Without a refresh, an old state still lacks its region.
    let (prior, proposed) = (with_region(&cx, request.prior), with_region(&cx, request.proposed));
    let (config, proposed) = without_seeming_changes(&cx, Cow::Borrowed(request.config), proposed).await?;
    let request = Request { prior: &prior, config: &config, proposed: &proposed, ..request };
    let mut plan = match cx.ty.definition.untaggable.filter(|_| !tags::can_hold_them(cx.ty, &prior)) {
        Some((_, advice)) => plan_without_tags(&cx, request, advice),
        None => cx.ty.planner().plan(request),
    };
    if plan.diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(plan);
    }
    if plan.replace.is_empty() {
        plan.replace = replacements_after_lookup(cx.clone(), &plan.state).await?;
    }
    match kept_name(cx.ty, &prior, request.config) {
        _ if plan.replace.is_empty() => check_fate(&cx, Fate::Kept)?,
        Some(_) if cx.session.recreates(cx.ty) => return Ok(plan_recreation(&cx, request, &plan.replace)),
        Some(name) => plan.diagnostics.push(collision_warning(&cx, name)),
        None => {}
    }
    Ok(plan)
}

fn with_region<'a>(cx: &Context, object: &'a Value) -> Cow<'a, Value> {
    let mut object = Cow::Borrowed(object);
    if cx.ty.is_regional() && object.get("region").is_zero() {
        object.to_mut().insert("region", &*cx.region);
    }
    object
}

async fn without_seeming_changes<'a>(
    cx: &Context,
    mut config: Cow<'a, Value>,
    mut proposed: Cow<'a, Value>,
) -> Result<(Cow<'a, Value>, Cow<'a, Value>)> {
    for (attribute, only_seems) in &cx.ty.definition.ignoring_lookups {
        let (held, written) = (cx.prior.get(attribute), config.get(attribute));
        if !written.is_null()
            && written.is_wholly_known()
            && written != held
            && only_seems.run(cx.clone()).await?
        {
            config.to_mut().insert(attribute, held);
            proposed.to_mut().insert(attribute, held);
        }
    }
    Ok((config, proposed))
}

/// What AWS can never hold would otherwise show as a change in every plan.
fn plan_without_tags(cx: &Context, request: Request, advice: &str) -> Plan {
    let (held, wanted) = (request.prior.get("tags_all"), cx.settings().all_tags(request.config.get("tags")));
    let with_held_tags = |object: &Value| {
        let mut object = object.clone();
        object.insert("tags", request.prior.get("tags"));
        object
    };
    let (config, proposed) = (with_held_tags(request.config), with_held_tags(request.proposed));
    let settings = Settings { default_tags: held.clone(), ..cx.settings().clone() };
    let mut plan = cx.ty.planner().plan(Request {
        config: &config,
        proposed: &proposed,
        settings: &settings,
        ..request
    });
    if plan.replace.is_empty() && (wanted.is_unknown() || wanted.entries() != held.entries()) {
        let summary = format!("The tags of {} are not applied", title(cx.ty, request.prior));
        plan.diagnostics.push(Diagnostic::warning(summary, advice));
    }
    plan
}

async fn replacements_after_lookup(mut cx: Context, planned: &Value) -> Result<Vec<Path>> {
    let mut paths = Vec::new();
    for (path, replaces) in &cx.ty.definition.replacement_lookups {
        if cx.ty.planner().changed(&cx.prior, planned, path) {
            cx.object = Arc::new(planned.clone());
            if replaces.run(cx.clone()).await? {
                paths.push(Path::from(path.replace('.', ".0.").as_str()));
            }
        }
    }
    Ok(paths)
}

/// The apply runs in another process, which would see only the delete. So the plan must stop here.
fn check_fate(cx: &Context, fate: Fate) -> Result<()> {
    let deletes = |call: &Call| fate == Fate::Kept || call.when.holds(&cx.object);
    if !cx.ty.definition.delete.as_ref().is_some_and(deletes) || !cx.session.ledger.contradicts(cx, fate) {
        return Ok(());
    }
    Err(Error::failed(
        "This plan both keeps and destroys one object in AWS, so applying it would remove what is meant to stay. \
         Either an earlier apply left a deposed twin of it, or two resources describe it and one is being removed. \
         Run `terraform state rm` on the resource whose object the plan destroys, and apply again. That changes \
         nothing in AWS.",
    ))
}

fn plan_recreation(cx: &Context, request: Request, causes: &[Path]) -> Plan {
    let config = with_region(cx, request.config);
    let mut plan =
        cx.ty.planner().plan(Request { prior: &Value::Null, config: &config, proposed: &config, ..request });
    let causes: Vec<String> = causes.iter().map(Path::to_string).filter(|cause| cause != "id").collect();
    plan.diagnostics.push(Diagnostic::warning(
        format!("{} will be deleted and created again", title(cx.ty, request.prior)),
        format!(
            "The change of {} needs a new object. The plan shows an update because recreate_in_place lists this \
             type. prevent_destroy does not stop it.",
            causes.join(" and ")
        ),
    ));
    plan
}

/// Terraform never says in which order it will replace, so the warning cannot wait for certainty.
fn collision_warning(cx: &Context, name: &str) -> Diagnostic {
    Diagnostic::warning(
        format!("The replacement of {} keeps its {name}", title(cx.ty, &cx.prior)),
        format!(
            "If the plan shows it as +/-, the new object will collide with the old one, so change the {name} too. \
             That order comes from create_before_destroy, here or on anything that depends on this resource."
        ),
    )
}
