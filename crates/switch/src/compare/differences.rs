//! Where two plans differ, as text that is safe to print.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::secrets::Secrets;
use super::values::{Change, Contents, Marked, is_empty, set_marks};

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
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Real,
    /// One is null and the other empty, which plans take for the same.
    Blank,
    /// The folder pins a release of the peer from before the attribute was added.
    NewAttribute,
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
            _ => {
                let shown = objects.map(|found| if found.is_some() { "found" } else { "not found" });
                self.note("refreshed", shown, Kind::Real);
            }
        }
    }

    fn changes(&mut self, changes: Pair<Option<&Change>>, marks: &[&Json]) {
        let actions = changes.map(|change| change.map_or(NO_CHANGE, |change| &change.actions));
        if actions[0] != actions[1] {
            self.note("planned action", actions, Kind::Real);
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

    fn note(&mut self, what: &str, shown: Pair<&str>, kind: Kind) {
        let (address, what) = (self.address.clone(), what.to_owned());
        self.found.push(Difference { address, what, shown: shown.map(str::to_owned), kind });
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
                    let is_attribute = path.is_empty() && !self.is_output();
                    if is_attribute && !peer.keys().any(|known| known == key) {
                        self.note(key, ["", ""], Kind::NewAttribute);
                        continue;
                    }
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
        let kind = if !self.is_output() && pair.iter().all(is_blank) { Kind::Blank } else { Kind::Real };
        let (address, what) = (self.address.clone(), what.to_owned());
        self.found.push(Difference { address, what, shown: pair.map(show), kind });
    }

    fn is_output(&self) -> bool {
        self.address.starts_with("output.")
    }

    fn with_key(&self, path: &str, key: &str) -> String {
        // An attribute's own name is no secret.
        if path.is_empty() && !self.is_output() {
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
