//! Keeps a create from taking over someone else's object, or losing its own.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::find;
use crate::declare::UniqueName;
use crate::recent::LAG;
use crate::{Context, Error, JsonExt, Result, Unique, ledger, mapping};

/// Who held the object's name just before the create.
pub(super) struct NameGuard {
    /// None if the type has no unique name, or the caller may not look it up.
    holders: Option<BTreeSet<String>>,
}

impl NameGuard {
    pub async fn check(cx: &Context) -> Result<Self> {
        let Some(name) = unique_name(cx) else { return Ok(Self { holders: None }) };
        let mut patience = cx.patience_for(LAG, "the deleted object to give up its name");
        loop {
            let holders = match holders(cx, name).await {
                Ok(holders) => holders,
                // The peer does not always make this call, so a role may well lack it.
                Err(error) if error.is_denied() => return Ok(Self { holders: None }),
                Err(error) => return Err(error),
            };
            match holders.first() {
                _ if holders.iter().any(|id| cx.session.ledger.was_deleted(id)) => patience.pause().await?,
                Some(id) if name.may_be_shared && cx.session.ledger.has_made(cx, id) => {
                    warn_of_sharing(cx, id);
                    return Ok(Self { holders: Some(holders) });
                }
                Some(id) if name.aws_adopts => return Err(taken(cx, name, Some(id))),
                _ => return Ok(Self { holders: Some(holders) }),
            }
        }
    }

    /// Creates that may share a name take turns, so that the later one knows who made the object.
    pub async fn turn(cx: &Context) -> Result<Option<impl Send + use<>>> {
        match unique_name(cx).filter(|name| name.may_be_shared) {
            Some(name) => cx.turn(&ledger::key(cx, name.attributes)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Whether the create met an object, and so set no tags.
    pub fn found_holder(&self) -> bool {
        self.holders.as_ref().is_some_and(|holders| !holders.is_empty())
    }

    /// The id of the object that a failed create made after all. Otherwise the error, with what to do.
    pub async fn recover(self, cx: &Context, error: Error) -> Result<String> {
        let name = unique_name(cx);
        if let (Some(name), Some(before)) = (name, &self.holders)
            && cx.lost_a_reply()
            && let Some(id) = newcomer(cx, name, before, &error).await
        {
            return Ok(id);
        }
        match name.filter(|name| name.collision.matches(&error)) {
            Some(name) => {
                let holder = self.holders.as_ref().filter(|ids| ids.len() == 1).and_then(BTreeSet::first);
                Err(Error::Failed(format!("{error}\n\n{}", taken(cx, name, holder))))
            }
            None if cx.lost_a_reply() => Err(Error::Failed(format!(
                "{error}\n\nAn attempt went unanswered, so the object may exist. Look for it before applying again."
            ))),
            None => Err(error),
        }
    }
}

fn unique_name(cx: &Context) -> Option<&'static UniqueName> {
    match &cx.ty.definition.unique {
        Some(Unique::ByName(name)) => Some(name),
        _ => None,
    }
}

fn warn_of_sharing(cx: &Context, id: &str) {
    cx.warn(
        format!("Two resources describe the {} {id}", cx.ty.name()),
        "Another resource of this apply has made it, and both now manage it. Where the two differ, every plan \
         shows a change, and destroying either deletes it. Give each its own name.",
    );
}

/// The one object that has taken the name since the check, which only our own attempt can have made.
async fn newcomer(
    cx: &Context,
    name: &UniqueName,
    before: &BTreeSet<String>,
    error: &Error,
) -> Option<String> {
    // A read may not show it yet. Only a refusal for another cause, or an earlier holder, rules it out.
    let may_exist = if name.collision.matches(error) { before.is_empty() } else { !error.is_clients_fault() };
    let mut patience = cx.patience_for(crate::minutes(1), "AWS to show the object");
    loop {
        let after = holders(cx, name).await.ok()?;
        match after.difference(before).collect::<Vec<_>>()[..] {
            [id] => return Some(id.clone()),
            [] if may_exist => patience.pause().await.ok()?,
            _ => return None,
        }
    }
}

/// The ids of the objects that have the name.
async fn holders(cx: &Context, name: &UniqueName) -> Result<BTreeSet<String>> {
    let mut ids = BTreeSet::new();
    for item in find::list(&cx.expecting_absence(), &name.lookup).await? {
        ids.extend(id_if_namesake(cx, name, &item)?);
    }
    Ok(ids)
}

fn id_if_namesake(cx: &Context, name: &UniqueName, item: &Json) -> Result<Option<String>> {
    let Some(read) = &cx.ty.definition.read else { return Ok(None) };
    let definition = cx.ty.definition;
    let found = mapping::attributes(cx, read, item)?;
    // The lookup has already matched whatever its reply leaves out.
    let agrees = |path: &&str| {
        let (wanted, held) = (cx.get(path), found.at(path));
        !wanted.is_set() || !held.is_set() || !cx.ty.planner().changed(&found, &cx.object, path)
    };
    let id = match (&definition.compose_id, definition.id_attribute) {
        (Some(compose), _) => compose(&cx.object),
        (None, Some(attribute)) => cx.text(attribute).to_owned(),
        (None, None) if found.get("id").is_set() => found.get("id").text().to_owned(),
        // The lookup gives the id, though the read does not repeat it.
        (None, None) => item.text(definition.id_member.unwrap_or_default()).to_owned(),
    };
    Ok((!cx.ty.has_ended(item) && name.attributes.iter().all(agrees)).then_some(id))
}

fn taken(cx: &Context, name: &UniqueName, holder: Option<&String>) -> Error {
    let given: Vec<&str> = name.attributes.iter().copied().filter(|path| cx.get(path).is_set()).collect();
    let (kind, attributes) = (cx.ty.name(), given.join(" and "));
    // Some types are imported by something else than their id.
    let imports = |id: &&String| cx.ty.definition.parse_import.as_ref().is_none_or(|parse| parse(id).is_ok());
    let id = holder.filter(imports).map_or("<its id>", String::as_str);
    let cure = match cx.ty.definition.generated_name {
        Some(generated) => {
            format!("use {} in place of {}", generated.prefix_attribute(), generated.attribute)
        }
        None => format!("give the new one another {attributes}"),
    };
    let other_cure = match cx.ty.refuses_recreation() {
        None => format!(", or list {kind} in the provider's recreate_in_place"),
        Some(_) => String::new(),
    };
    Error::Failed(format!(
        "Another {kind} has this {attributes}. Nothing was changed. There are two usual causes.\n\n\
         It is the object that this one replaces, because create_before_destroy is set here, or on something that \
         depends on this resource and passes it on. Then {cure}{other_cure}.\n\n\
         Or it was made elsewhere. To manage it here, import it:\n\n  \
         import {{\n    to = {kind}.<name>\n    id = \"{id}\"\n  }}"
    ))
}
