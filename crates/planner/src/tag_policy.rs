//! Holds a new object, or one whose tags change, to the tags that its organization requires.

use std::collections::{BTreeMap, BTreeSet};

use tfplugin::Diagnostic;

use crate::Draft;

#[derive(Clone, Debug, Default)]
pub struct TagPolicy {
    /// Tag keys, by resource type.
    pub required: BTreeMap<String, BTreeSet<String>>,
    /// Whether a missing tag stops the plan.
    pub is_enforced: bool,
}

pub(crate) fn check(draft: &Draft) -> Option<Diagnostic> {
    let (policy, name) = (&draft.settings.tag_policy, &draft.planner.schema.name);
    let required = policy.required.get(name)?;
    let (tags, defaults) = (draft.config.get("tags"), &draft.settings.default_tags);
    // Other changes stay possible for an object that broke the policy before.
    let is_due = draft.is_create() || draft.changed("tags");
    // The apply plans again, and knows them by then.
    if !is_due || !tags.is_wholly_known() || !defaults.is_wholly_known() {
        return None;
    }
    let is_missing = |key: &&str| tags.get(key).is_null() && defaults.get(key).is_null();
    let missing: Vec<&str> = required.iter().map(String::as_str).filter(is_missing).collect();
    let detail =
        format!("The organization's tag policy requires more tags on {name}: [{}]", missing.join(" "));
    let report = if policy.is_enforced { Diagnostic::error } else { Diagnostic::warning };
    (!missing.is_empty()).then(|| report("Missing required tags", detail))
}
