//! A plan in the making, which a type's rules may check and change.

use std::collections::BTreeSet;

use tfplugin::{Diagnostic, Path, Step, Value};

use crate::change::Pair;
use crate::equality::equivalent;
use crate::spec::element;
use crate::{Change, Plan, Planner, Request, Settings, region, tag_policy, tags};

pub struct Draft<'a> {
    /// Null for a create.
    pub prior: &'a Value,
    pub config: &'a Value,
    pub settings: &'a Settings,
    pub(crate) planner: Planner<'a>,
    pub(crate) state: Value,
    replace: BTreeSet<Path>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    /// Applies the rules that all types share, then the type's own, up to the first error.
    pub(crate) fn ruled(
        planner: Planner<'a>,
        request: Request<'a>,
        state: Value,
        replace: BTreeSet<Path>,
    ) -> Self {
        let Request { prior, config, settings, .. } = request;
        let mut draft = Self { prior, config, settings, planner, state, replace, diagnostics: Vec::new() };
        region::plan(&mut draft);
        tags::plan(&mut draft);
        draft.diagnostics.extend(tag_policy::check(&draft));
        let outcome = planner.rules.plan_rules.iter().try_for_each(|rule| rule(&mut draft));
        draft.diagnostics.extend(outcome.err());
        draft
    }

    pub fn is_create(&self) -> bool {
        self.prior.is_null()
    }

    /// The object as planned so far.
    pub fn planned(&self) -> &Value {
        &self.state
    }

    /// The planned value at a dotted path, through the first element of each list.
    pub fn get(&self, path: &str) -> &Value {
        self.state.at(path)
    }

    /// Whether the planned value differs from the prior one. An unknown value does.
    pub fn changed(&self, path: &str) -> bool {
        let (old, new) = (self.prior.at(path), self.get(path));
        match self.planner.schema.field(path) {
            Some(field) if self.planner.is_legacy() => !equivalent(&field.ty, old, new),
            _ => old != new,
        }
    }

    /// Plans `value` for a top-level field. The field's own replacement rule applies.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        let Some(spec) = self.planner.fields().find(name) else {
            return;
        };
        self.state.insert(name, value);
        self.do_not_replace(name);
        let root = Pair { fields: self.planner.fields(), old: self.prior, new: &self.state };
        let (old, new) = root.values(spec);
        if self.changed(name) && spec.replaces(&Change { old, new, parent: root, root }) {
            self.replace(name);
        }
    }

    /// Plans no change for a top-level field.
    pub fn keep(&mut self, name: &str) {
        self.set(name, self.prior.get(name));
    }

    /// Replaces the object, if the value at `path` changes. The path has indexes:
    /// `launch_template.0.version`.
    pub fn replace(&mut self, path: &str) {
        self.replace.insert(path.into());
    }

    /// Takes back each replacement asked for by a top-level field or by anything inside it.
    pub fn do_not_replace(&mut self, name: &str) {
        self.replace.retain(|path| !matches!(path.0.first(), Some(Step::Attribute(first)) if first == name));
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.diagnostics.push(warning);
    }

    pub(crate) fn finish(self, private: Vec<u8>) -> Plan {
        let state = self.planner.schema.ty.conform(self.state);
        // Terraform would drop the other paths, so a plan that names any does replace.
        let takes_effect =
            |path: &Path| !self.prior.is_null() && follow(self.prior, path) != follow(&state, path);
        let replace = self.replace.into_iter().filter(takes_effect).collect();
        Plan { state, replace, private, diagnostics: self.diagnostics }
    }
}

fn follow<'v>(object: &'v Value, path: &Path) -> &'v Value {
    path.0.iter().fold(object, |value, step| match step {
        Step::Attribute(name) | Step::Key(name) => value.get(name),
        Step::Index(index) => element(value, *index),
        Step::Element(_) => value,
    })
}
