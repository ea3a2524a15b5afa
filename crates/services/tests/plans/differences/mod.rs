//! Where we differ from the peer on purpose, and why.

mod by_type;
mod compute;
mod containers;
mod databases;
mod dynamodb;
mod edge;
mod general;
mod identity;
mod lambda;
mod monitoring;
mod network;
mod s3;
mod serverless;
mod streams;

use catalog::Dialect;
use tfplugin::Value;

use crate::answer::{Answer, Aspect, Mismatch};
use crate::case::Case;
use crate::subject::Subject;

/// One mismatch, with all that led to it.
pub struct Evidence<'a> {
    pub subject: &'a Subject,
    pub case: &'a Case,
    pub ours: &'a Answer,
    pub theirs: &'a Answer,
    pub mismatch: &'a Mismatch,
}

/// A name, and whether it accounts for a mismatch. The function's comment gives the reason.
type Difference = (&'static str, fn(&Evidence) -> bool);

/// The name of the difference that accounts for the mismatch.
pub fn explain(evidence: &Evidence) -> Option<&'static str> {
    general::DIFFERENCES
        .iter()
        .chain(by_type::DIFFERENCES)
        .chain(compute::DIFFERENCES)
        .chain(containers::DIFFERENCES)
        .chain(databases::DIFFERENCES)
        .chain(dynamodb::DIFFERENCES)
        .chain(edge::DIFFERENCES)
        .chain(identity::DIFFERENCES)
        .chain(lambda::DIFFERENCES)
        .chain(monitoring::DIFFERENCES)
        .chain(network::DIFFERENCES)
        .chain(s3::DIFFERENCES)
        .chain(serverless::DIFFERENCES)
        .chain(streams::DIFFERENCES)
        .find(|(_, covers)| covers(evidence))
        .map(|(name, _)| *name)
}

impl Evidence<'_> {
    /// The mismatch is in the planned value of `path`, or in whether that replaces the object.
    fn is_plan_of(&self, path: &str) -> bool {
        matches!(self.mismatch.aspect, Aspect::State | Aspect::Replace) && self.mismatch.path == path
    }

    fn is_framework(&self) -> bool {
        self.subject.planner.schema.dialect == Dialect::Framework
    }

    fn only_peer_fails(&self) -> bool {
        self.mismatch.aspect == Aspect::PlanFails && self.theirs.plan_fails
    }

    fn is_configured_unknown(&self) -> bool {
        let root = self.mismatch.path.split('.').next().unwrap_or_default();
        !self.case.config.get(root).is_wholly_known()
    }

    /// Whether this mismatch goes away when we plan an edited configuration instead.
    fn agrees_if(&self, edit: impl FnOnce(&mut Value)) -> bool {
        let mut case = self.case.clone();
        edit(&mut case.config);
        let mut ours = Answer::default();
        ours.add_plan(self.subject.planner, &case, case.plan(self.subject.planner), self.ours.legacy);
        let remaining = ours.mismatches(self.theirs, &self.subject.planner.schema.fields);
        let is_this =
            |other: &Mismatch| (other.aspect, &other.path) == (self.mismatch.aspect, &self.mismatch.path);
        let is_comparable = self.theirs.errors.is_empty() && ours.plan_fails == self.theirs.plan_fails;
        is_comparable && !remaining.iter().any(is_this)
    }

    /// A plan that changes nothing keeps the prior timeouts and nulls, so those differ if only one
    /// plan is empty.
    pub fn follows_from_another(&self) -> bool {
        let Mismatch { aspect, path, ours, theirs } = self.mismatch;
        let one_is_empty = (self.ours.state == self.case.prior) != (self.theirs.state == self.case.prior);
        one_is_empty && *aspect == Aspect::State && (path == "timeouts" || blurred(ours) == blurred(theirs))
    }
}

/// Without zeros or unknowns, and in order.
fn blurred(value: &Value) -> Value {
    match value {
        _ if !value.is_set() => Value::Null,
        Value::Map(entries) => Value::object(entries.iter().map(|(key, item)| (key, blurred(item)))),
        Value::List(items) => {
            let mut items: Vec<Value> = items.iter().map(blurred).collect();
            items.sort();
            Value::List(items)
        }
        other => other.clone(),
    }
}
