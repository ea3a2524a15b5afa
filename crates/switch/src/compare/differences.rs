//! Where two plans differ, as text that is safe to print.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::secrets::Secrets;
use super::values::{Change, Contents, Marked};

const HIDDEN: &str = "(sensitive value)";
const NO_CHANGE: &str = "no-op";

/// The peer's, then ours.
type Pair<T> = [T; 2];

#[derive(Debug, PartialEq)]
pub struct Difference {
    pub address: String,
    /// `refreshed` or `planned`, and the path in the object.
    pub what: String,
    pub shown: Pair<String>,
    /// One is null and the other empty, which plans take for the same.
    pub is_slight: bool,
}

pub fn between(plans: Pair<&Contents>) -> Vec<Difference> {
    let mut walk = Walk::default();
    plans.iter().flat_map(|plan| &plan.marked).for_each(|marked| walk.secrets.add(*marked));
    let addresses = plans.iter().flat_map(|plan| plan.refreshed.keys().chain(plan.changes.keys()));
    for address in addresses.collect::<BTreeSet<_>>() {
        let changes = plans.map(|plan| plan.changes.get(address));
        let refreshed = plans.map(|plan| plan.refreshed.get(address).copied());
        // A value that any view of the object marks is hidden in all of them.
        let in_changes = changes.iter().flatten().flat_map(|change| [change.before, change.after]);
        let marks: Vec<&Json> =
            in_changes.chain(refreshed.into_iter().flatten()).map(|view| view.sensitive).collect();
        walk.address.clone_from(address);
        walk.refreshed(refreshed, &marks);
        walk.changes(changes, &marks);
    }
    walk.found
}

#[derive(Default)]
struct Walk {
    secrets: Secrets,
    address: String,
    found: Vec<Difference>,
}

impl Walk {
    fn refreshed(&mut self, objects: Pair<Option<Marked>>, marks: &[&Json]) {
        match objects {
            [Some(peer), Some(ours)] => self.values("refreshed", "", [peer, ours], marks),
            [None, None] => {}
            _ => self
                .note("refreshed", objects.map(|found| if found.is_some() { "found" } else { "not found" })),
        }
    }

    fn changes(&mut self, changes: Pair<Option<&Change>>, marks: &[&Json]) {
        let actions = changes.map(|change| change.map_or(NO_CHANGE, |change| &change.actions));
        if actions[0] != actions[1] {
            self.note("planned action", actions);
        }
        // With no change, the planned values are the refreshed ones.
        if actions != [NO_CHANGE; 2] {
            self.values(
                "planned",
                "",
                changes.map(|change| change.map_or(Marked::NOTHING, |c| c.after)),
                marks,
            );
        }
    }

    fn note(&mut self, what: &str, shown: Pair<&str>) {
        let (address, what) = (self.address.clone(), what.to_owned());
        self.found.push(Difference { address, what, shown: shown.map(str::to_owned), is_slight: false });
    }

    fn values(&mut self, phase: &str, path: &str, pair: Pair<Marked>, marks: &[&Json]) {
        let [peer, ours] = pair;
        if peer.value == ours.value && set_marks(peer.unknown) == set_marks(ours.unknown) {
            return;
        }
        let is_whole =
            marks.iter().any(|mark| **mark == true) || pair.iter().any(|side| *side.unknown == true);
        match (peer.value, ours.value) {
            (Json::Object(_), Json::Object(_)) if !is_whole => {
                for key in peer.keys().chain(ours.keys()).collect::<BTreeSet<_>>() {
                    let inner: Vec<&Json> = marks.iter().map(|mark| &mark[key]).collect();
                    self.values(phase, &self.with_key(path, key), pair.map(|side| side.at(key)), &inner);
                }
            }
            (Json::Array(_), Json::Array(_)) if !is_whole => {
                // A set's order depends on its values, so an element's marks may be at any position.
                let inner: Vec<&Json> = marks.iter().filter_map(|mark| mark.as_array()).flatten().collect();
                for index in 0..peer.len().max(ours.len()) {
                    self.values(phase, &format!("{path}[{index}]"), pair.map(|side| side.at(index)), &inner);
                }
            }
            _ => self.leaf(format!("{phase} {path}").trim_end(), pair, marks),
        }
    }

    fn leaf(&mut self, what: &str, pair: Pair<Marked>, marks: &[&Json]) {
        let is_marked = marks.iter().any(|mark| !set_marks(mark).is_empty());
        // If one side holds a secret, the other holds another reading of it.
        let is_secret = is_marked || pair.iter().any(|side| self.secrets.are_in(side.value));
        let show = |side: Marked| match side {
            _ if *side.unknown == true => "(known after apply)".to_owned(),
            _ if is_secret => HIDDEN.to_owned(),
            _ if !set_marks(side.unknown).is_empty() => format!("{} (in part known after apply)", side.value),
            _ => side.value.to_string(),
        };
        let is_blank = |side: &Marked| side.is_present && is_empty(side.value) && *side.unknown != true;
        let is_slight = !self.address.starts_with("output.") && pair.iter().all(is_blank);
        let (address, what) = (self.address.clone(), what.to_owned());
        self.found.push(Difference { address, what, shown: pair.map(show), is_slight });
    }

    fn with_key(&self, path: &str, key: &str) -> String {
        // An attribute's own name is no secret.
        if path.is_empty() && !self.address.starts_with("output.") {
            key.to_owned()
        } else if self.secrets.are_in_text(key) {
            format!("{path}[{HIDDEN}]")
        } else if key.chars().all(|c| c.is_alphanumeric() || c == '_') {
            format!("{path}.{key}")
        } else {
            format!("{path}[{key:?}]")
        }
    }
}

/// The paths at which a mark is `true`. The CLI spells "nowhere" in several ways.
fn set_marks(marks: &Json) -> BTreeSet<String> {
    let inner: BTreeMap<String, &Json> = match marks {
        Json::Bool(true) => return BTreeSet::from([String::new()]),
        Json::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Json::Object(entries) => entries.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => BTreeMap::new(),
    };
    let below = |(step, item): (String, &Json)| {
        set_marks(item).into_iter().map(move |rest| format!("{step:?}{rest}"))
    };
    inner.into_iter().flat_map(below).collect()
}

fn is_empty(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.is_empty(),
        _ => false,
    }
}
