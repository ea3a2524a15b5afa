//! What this process has planned, made and deleted, where one resource's change bears on another's.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use serde_json::Value as Json;
use tfplugin::Value;

use crate::declare::Paths;
use crate::session::lock;
use crate::{Context, Result, Unique};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Kept,
    Destroyed,
}

#[derive(Default)]
pub(crate) struct Ledger {
    /// Ids and ARNs.
    deleted: Mutex<HashSet<String>>,
    made: Mutex<HashSet<String>>,
    upserted: Mutex<HashSet<String>>,
    fates: Mutex<HashMap<String, Fate>>,
    /// By a deleted object's key.
    dependants: Mutex<HashMap<String, Orphans>>,
}

struct Orphans {
    parents_arn: String,
    /// The items of each kind of dependant.
    kinds: Vec<Vec<Json>>,
}

impl Ledger {
    pub fn record_create(&self, cx: &Context) {
        lock(&self.deleted).remove(cx.id());
        lock(&self.made).insert(id_key(cx, cx.id()));
        lock(&self.upserted).extend(reusable_key(cx));
    }

    pub fn record_delete(&self, cx: &Context) {
        let names = [cx.id(), cx.text("arn")].into_iter().filter(|name| !name.is_empty());
        lock(&self.deleted).extend(names.map(str::to_owned));
    }

    /// Whether this process has made an object of this type, with this id.
    pub fn has_made(&self, cx: &Context, id: &str) -> bool {
        lock(&self.made).contains(&id_key(cx, id))
    }

    pub fn was_deleted(&self, id_or_arn: &str) -> bool {
        lock(&self.deleted).contains(id_or_arn)
    }

    /// Whether another resource has just upserted this very object, and so owns it now.
    pub fn has_new_owner(&self, cx: &Context) -> bool {
        reusable_key(cx).is_some_and(|key| lock(&self.upserted).contains(&key))
    }

    /// Notes what a plan does with an upserted object. True if another resource's plan does the opposite.
    pub fn contradicts(&self, cx: &Context, fate: Fate) -> bool {
        upsert_key(cx).is_some_and(|key| *lock(&self.fates).entry(key).or_insert(fate) != fate)
    }

    pub fn keep_dependants(&self, cx: &Context, kinds: Vec<Vec<Json>>) {
        let orphans = Orphans { parents_arn: cx.text("arn").to_owned(), kinds };
        lock(&self.dependants).insert(key(cx, cx.ty.definition.key), orphans);
    }

    /// A key may be spelled anew, as when a parent is named by its ARN, and still give the same ARN.
    pub fn take_dependants(&self, cx: &Context) -> Vec<Vec<Json>> {
        let (mut kept, arn) = (lock(&self.dependants), cx.text("arn"));
        let same_arn = kept.iter().find(|(_, orphans)| !arn.is_empty() && orphans.parents_arn == arn);
        let key = same_arn.map_or_else(|| key(cx, cx.ty.definition.key), |(key, _)| key.clone());
        kept.remove(&key).map(|orphans| orphans.kinds).unwrap_or_default()
    }
}

/// For resources that each manage several links, such as memberships, which one apply may move between them.
impl Context {
    /// Makes the link that `name` describes.
    pub async fn link(&self, name: String, make: impl Future<Output = Result<()>>) -> Result<()> {
        let _turn = self.turn(&name).await?;
        make.await?;
        lock(&self.session.ledger.upserted).insert(name);
        Ok(())
    }

    /// Removes the link, unless another resource has just made it, and so owns it now.
    pub async fn unlink(&self, name: String, remove: impl Future<Output = Result<()>>) -> Result<()> {
        let _turn = self.turn(&name).await?;
        let has_new_owner = lock(&self.session.ledger.upserted).contains(&name);
        if has_new_owner { Ok(()) } else { remove.await }
    }
}

/// What two resources share when they are one object in AWS. None unless the type is an upsert.
pub(crate) fn upsert_key(cx: &Context) -> Option<String> {
    match cx.ty.definition.unique {
        Some(Unique::Upsert(attributes)) => Some(key(cx, attributes)),
        _ => None,
    }
}

/// A create that is told to overwrite makes an upsert of any type whose key is the user's choice.
fn reusable_key(cx: &Context) -> Option<String> {
    upsert_key(cx).or_else(|| (!cx.ty.has_own_id()).then(|| key(cx, cx.ty.definition.key)))
}

fn id_key(cx: &Context, id: &str) -> String {
    format!("{} {id}", key(cx, &[]))
}

pub(crate) fn key(cx: &Context, attributes: Paths) -> String {
    let values =
        attributes.iter().map(|path| Some(cx.get(path)).filter(|value| value.is_set()).map(Value::to_json));
    // The definition's address stands for the type under all of its names.
    format!("{:p} {} {}", cx.ty.definition, cx.region, values.collect::<Json>())
}
