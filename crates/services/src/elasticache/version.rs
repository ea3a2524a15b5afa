//! Engine versions, which are written with fewer parts than AWS reports.

use engine::{Context, JsonExt};
use planner::Draft;
use planner::checks::{invalid, matches};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use crate::common::version::{compare, major};

/// The form that a configuration gives `running`: `5.0.6`, but `6.2` or `6.x`, and `7.1`.
pub fn as_written(engine: &str, stored: &str, running: &str) -> String {
    match major(running) {
        _ if engine == "memcached" => running.to_owned(),
        ..6 => running.to_owned(),
        6 if stored == "6.x" => stored.to_owned(),
        _ => running.split('.').take(2).collect::<Vec<_>>().join("."),
    }
}

/// The version of a described cluster, or the stored one while an upgrade to that waits for the window.
pub fn of_cluster(cx: &Context, cluster: &Json) -> Value {
    let stored = cx.prior.get("engine_version").text();
    let written = |member| as_written(cluster.text("Engine"), stored, cluster.text(member));
    let is_pending = !stored.is_empty() && written("PendingModifiedValues.EngineVersion") == stored;
    if is_pending && super::settings::may_defer(cx) { stored.into() } else { written("EngineVersion").into() }
}

pub fn redis_or_valkey() -> impl Fn(&Value) -> planner::checks::Outcome {
    matches(
        r"^([1-5](\.\d+){2}|6\.x|[6-9]\.\d+)$",
        "be like 5.0.6 before version 6, and like 6.x or 7.1 from it on",
    )
}

pub fn check_form(draft: &mut Draft) -> Result<(), Diagnostic> {
    let version = draft.get("engine_version");
    let outcome = match draft.get("engine").text() {
        _ if !version.is_set() => Ok(()),
        "memcached" => matches(r"^\d+(\.\d+){2}$", "be like 1.6.22")(version),
        "redis" => redis_or_valkey()(version),
        _ => Ok(()),
    };
    outcome.map_err(|form| invalid("engine_version", format!("For this engine, the version must {form}.")))
}

pub fn is_downgrade(draft: &Draft) -> bool {
    let (old, new) = (draft.prior.get("engine_version").text(), draft.get("engine_version").text());
    let running = draft.prior.get("engine_version_actual").text();
    let old = if old == "6.x" && !running.is_empty() { as_written("redis", "", running) } else { old.into() };
    draft.changed("engine_version") && !old.is_empty() && !new.is_empty() && compare(new, &old).is_lt()
}

pub fn replace_on_downgrade(draft: &mut Draft) -> Result<(), Diagnostic> {
    if is_downgrade(draft) {
        draft.replace("engine_version");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::as_written;

    #[test]
    fn later_versions_lose_their_patch() {
        assert_eq!(as_written("redis", "", "5.0.6"), "5.0.6");
        assert_eq!(as_written("redis", "", "6.2.6"), "6.2");
        assert_eq!(as_written("redis", "6.x", "6.2.6"), "6.x");
        assert_eq!(as_written("redis", "6.x", "7.1.0"), "7.1");
        assert_eq!(as_written("memcached", "", "1.6.22"), "1.6.22");
    }
}
