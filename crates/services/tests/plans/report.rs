//! Tallies one type's comparison, and keeps an example of each kind of disagreement.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::answer::{Answer, Aspect};
use crate::case::Case;
use crate::differences::{self, Evidence};
use crate::subject::Subject;

pub struct Report<'a> {
    subject: &'a Subject,
    outcomes: BTreeMap<&'static str, usize>,
    deliberate: BTreeMap<&'static str, usize>,
    /// A count, and the shortest example.
    disagreements: BTreeMap<(Aspect, String), (usize, String)>,
}

/// What the peer made of a case.
pub fn outcome(case: &Case, theirs: &Answer) -> &'static str {
    match () {
        () if !theirs.errors.is_empty() || theirs.plan_fails => "refused",
        () if case.config.is_null() => "destroy",
        () if theirs.state.is_null() => "valid",
        () if case.prior.is_null() => "create",
        () if theirs.state == case.prior => "unchanged",
        () if theirs.replace.is_empty() => "update",
        () => "replace",
    }
}

impl<'a> Report<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self {
            subject,
            outcomes: BTreeMap::new(),
            deliberate: BTreeMap::new(),
            disagreements: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, case: &Case, theirs: &Answer) {
        *self.outcomes.entry(outcome(case, theirs)).or_default() += 1;
        let (subject, ours) = (self.subject, Answer::ours(self.subject, case));
        let mismatches = ours.mismatches(theirs, &subject.planner.schema.fields);
        let evidence = |mismatch| Evidence { subject, case, ours: &ours, theirs, mismatch };
        let (mut reasons, mut unexplained) = (BTreeSet::new(), Vec::new());
        for evidence in mismatches.iter().map(evidence) {
            match differences::explain(&evidence) {
                Some(reason) => drop(reasons.insert(reason)),
                None => unexplained.push(evidence),
            }
        }
        unexplained.retain(|evidence| reasons.is_empty() || !evidence.follows_from_another());
        unexplained.iter().for_each(|evidence| self.disagree(evidence));
        for reason in reasons {
            *self.deliberate.entry(reason).or_default() += 1;
        }
    }

    pub fn agrees(subject: &'a Subject, case: &Case, theirs: &Answer) -> bool {
        let mut report = Self::new(subject);
        report.add(case, theirs);
        report.disagreements.is_empty()
    }

    pub fn add_crash(&mut self) {
        *self.outcomes.entry("the peer crashed").or_default() += 1;
    }

    fn disagree(&mut self, Evidence { case, ours, theirs, mismatch, .. }: &Evidence) {
        let messages = format!("we say {:?}\n      it says {:?}", ours.messages, theirs.messages);
        let example = format!("{mismatch}\n      {case}\n      {messages}");
        let (count, shortest) =
            self.disagreements.entry((mismatch.aspect, mismatch.path.clone())).or_default();
        *count += 1;
        if shortest.is_empty() || example.len() < shortest.len() {
            *shortest = example;
        }
    }

    pub fn failure(&self) -> Option<String> {
        let total: usize = self.outcomes.values().sum();
        let mut lines: Vec<String> =
            self.disagreements.values().map(|(count, example)| format!("  {count} x {example}")).collect();
        if self.outcomes.get("refused").is_some_and(|refused| refused * 2 > total) {
            lines.push("  The peer refuses most cases. Add values to a file in samples/.".to_owned());
        }
        (!lines.is_empty()).then(|| format!("{}\n{}", self.subject, lines.join("\n")))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let disagreements: usize = self.disagreements.values().map(|(count, _)| count).sum();
        write!(
            out,
            "{}: {disagreements} disagreements in {:?}; deliberate {:?}",
            self.subject, self.outcomes, self.deliberate
        )
    }
}
