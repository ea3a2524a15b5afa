//! The plan rules of `aws_lambda_function`.

use planner::checks::{matches, must};
use planner::{Change, Draft, Rules};
use tfplugin::{Diagnostic, Value};

use super::{CONFIGURATION, SOURCE};

pub fn rules() -> Rules {
    Rules::default()
        .check("function_name", crate::lambda::names::is_function())
        .check("file_system_config.local_mount_path", matches(r"^/mnt/[\w.-]+$", "be a folder in /mnt/"))
        .check("logging_config.log_group", matches(r"^[\w./#-]+$", "hold only letters, digits and _./#-"))
        .check("logging_config.log_group", |name| {
            must(!name.text().starts_with("aws/"), "not start with aws/")
        })
        .in_place(&["environment", "image_config"])
        .ignore_if("environment", adds_empty_block)
        .ignore_if("vpc_config", |change| change.get("id").is_set() && adds_empty_block(change))
        .ignore_if("logging_config.application_log_level", leaves_level_to_aws)
        .ignore_if("logging_config.system_log_level", leaves_level_to_aws)
        .rule(require_entry_point)
        .rule(expect_new_version)
}

/// AWS does not report a block that holds nothing.
fn adds_empty_block(change: &Change) -> bool {
    let is_empty = |block: &Value| {
        let is_unset = |(name, value): (&String, &Value)| value.is_zero() || name == "vpc_id";
        !block.is_unknown() && block.entries().iter().all(is_unset)
    };
    change.old.is_zero() && !change.new.is_unknown() && change.new.items().iter().all(is_empty)
}

/// JSON logs always have levels, and text logs never.
fn leaves_level_to_aws(change: &Change) -> bool {
    change.old.is_set() && change.new.is_zero() && change.get(".log_format").text() == "JSON"
}

fn require_entry_point(draft: &mut Draft) -> Result<(), Diagnostic> {
    match ["handler", "runtime"].into_iter().find(|name| draft.get(name).is_zero()) {
        Some(name) if draft.get("package_type").text() == "Zip" => {
            let detail = format!("{name} is required unless package_type is \"Image\".");
            Err(Diagnostic::error("Invalid combination of arguments", detail).at(name))
        }
        _ => Ok(()),
    }
}

fn expect_new_version(draft: &mut Draft) -> Result<(), Diagnostic> {
    let has_new_code = SOURCE.iter().chain(&["architectures"]).any(|path| draft.changed(path));
    if has_new_code {
        draft.set("last_modified", Value::Unknown);
    }
    let is_modified = has_new_code || CONFIGURATION.iter().any(|path| draft.changed(path));
    if draft.get("publish").is_true() && (is_modified || draft.changed("publish")) {
        for name in ["qualified_arn", "qualified_invoke_arn", "version"] {
            draft.set(name, Value::Unknown);
        }
    }
    Ok(())
}
