//! The validation and plans of `aws_s3_object`.

use planner::checks::{self, invalid};
use planner::{Draft, Rules};
use tfplugin::{Diagnostic, Value};

use super::{UNTIL, UPLOADED};
use crate::common::time;

const OVERRIDE: &str = "override_provider.default_tags";

pub fn rules() -> Rules {
    Rules::default()
        .check("bucket", checks::not_zero)
        .check("key", checks::not_zero)
        .check(UNTIL, checks::rfc3339)
        .same_when(UNTIL, time::same)
        .unchecked("metadata")
        .validate(check_metadata)
        .unchecked("override_provider.default_tags.tags")
        .validate(check_override)
        .rule(plan_without_default_tags)
        .rule(plan_new_version)
}

fn check_metadata(config: &Value) -> Result<(), Diagnostic> {
    if config.get("metadata").entries().keys().any(|key| *key != key.to_lowercase()) {
        return Err(invalid("metadata", "Its keys must be in lower case, as S3 returns them."));
    }
    Ok(())
}

fn check_override(config: &Value) -> Result<(), Diagnostic> {
    if config.at(OVERRIDE).first().get("tags").is_set() {
        return Err(invalid("override_provider.0.default_tags.0.tags", "It can only be empty."));
    }
    Ok(())
}

/// An object holds only ten tags, so it can do without the provider's.
fn plan_without_default_tags(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.config.at(OVERRIDE).is_set() && draft.get("tags").is_wholly_known() {
        let mut own = draft.get("tags").entries().clone();
        own.retain(|key, _| !draft.settings.ignores_tag(key));
        draft.set("tags_all", Value::Map(own));
    }
    Ok(())
}

fn plan_new_version(draft: &mut Draft) -> Result<(), Diagnostic> {
    if UPLOADED.iter().any(|path| draft.changed(path)) {
        draft.set("version_id", Value::Unknown);
    }
    Ok(())
}
