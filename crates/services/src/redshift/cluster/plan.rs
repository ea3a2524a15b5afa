//! The plan rules of `aws_redshift_cluster`.

use planner::checks::{Outcome, account_id, invalid, length, matches, must};
use planner::{Draft, Rules};
use tfplugin::{Diagnostic, Value};

use crate::rds::checks;

pub fn rules() -> Rules {
    Rules::default()
        .check("cluster_identifier", checks::identifier())
        .check(
            "database_name",
            matches("^[A-Za-z_][0-9a-z_$]*$", "be a to z, digits, _ and $, a letter first"),
        )
        .check("encrypted", checks::flag())
        .check(
            "final_snapshot_identifier",
            matches("^-?[0-9A-Za-z](-?[0-9A-Za-z])*$", "be letters, digits and hyphens"),
        )
        .check("master_password", password)
        .check("master_password_secret_kms_key_id", length(1..=2048))
        .check("master_password_wo", password)
        .check("master_password_wo_version", |version| must(version.int() >= 1, "be at least 1"))
        .check("master_username", matches(r"^[A-Za-z][0-9A-Za-z_.@+-]*$", "be letters, digits and _ . @ + -"))
        .check("owner_account", account_id)
        .check("preferred_maintenance_window", checks::maintenance_window())
        .normalise("preferred_maintenance_window", checks::lower_case)
        // AWS has retired AQUA, and ignores the setting.
        .ignore_if("aqua_configuration_status", |_| true)
        .in_place(&["aqua_configuration_status"])
        .rule(check_relocation)
}

fn password(password: &Value) -> Outcome {
    length(8..=64)(password)?;
    let text = password.text();
    let kinds = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    must(
        kinds.iter().all(|kind| text.chars().any(|it| kind(&it))),
        "have a small letter, a capital and a digit",
    )?;
    must(!text.contains(['@', '/', '\'', '"', ' ']), "hold no space, and none of @ / ' \"")
}

fn check_relocation(draft: &mut Draft) -> Result<(), Diagnostic> {
    let may_move = draft.get("availability_zone_relocation_enabled");
    if !draft.is_create() && draft.changed("availability_zone") && may_move.is_zero() {
        return Err(invalid("availability_zone", "A move needs availability_zone_relocation_enabled."));
    }
    Ok(())
}
