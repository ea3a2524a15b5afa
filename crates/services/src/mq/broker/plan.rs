//! The plan rules of `aws_mq_broker`.

use planner::checks::{Outcome, invalid, length, matches, must};
use planner::{Change, Draft, Rules};
use tfplugin::{Diagnostic, Value};

use super::is_rabbit;

pub fn rules() -> Rules {
    Rules::default()
        .check(
            "broker_name",
            matches("^[0-9A-Za-z_-]+$", "hold only letters, digits, hyphens and underscores"),
        )
        .check("logs.audit", crate::rds::checks::flag())
        .check("user.password", password)
        .optional_block("encryption_options")
        .optional_block("logs")
        .ignore_if("logs.audit", |change| {
            [change.old, change.new].iter().all(|it| it.is_zero() || it.text() == "false")
        })
        .ignore_if("user", has_own_users)
        .ignore_if("data_replication_mode", |change| {
            *change.new == *change.get("pending_data_replication_mode")
        })
        .in_place(&["user.replication_user"])
        .rule(check_audit)
}

fn password(password: &Value) -> Outcome {
    length(12..=250)(password)?;
    let letters: std::collections::BTreeSet<char> = password.text().chars().collect();
    must(letters.len() >= 4, "have at least four different characters")?;
    must(!letters.contains(&','), "hold no comma")
}

/// Once a RabbitMQ broker exists, AWS neither shows nor changes its users.
fn has_own_users(change: &Change) -> bool {
    change.get("engine_type").text().eq_ignore_ascii_case("RabbitMQ") && change.get("arn").is_set()
}

fn check_audit(draft: &mut Draft) -> Result<(), Diagnostic> {
    if is_rabbit(draft.planned()) && draft.get("logs.audit").text() == "true" {
        return Err(invalid("logs.0.audit", "RabbitMQ has no audit log."));
    }
    Ok(())
}
