//! How a lifecycle configuration is validated and planned.

use planner::{Draft, Rules, checks};
use tfplugin::{Diagnostic, Value};

use super::{MINIMUM_SIZE, is_for_directory_bucket};

const STORAGE_CLASSES: &[&str] =
    &["", "DEEP_ARCHIVE", "GLACIER", "GLACIER_IR", "INTELLIGENT_TIERING", "ONEZONE_IA", "STANDARD_IA"];
const CONDITIONS: [&str; 5] = ["prefix", "object_size_greater_than", "object_size_less_than", "and", "tag"];

pub fn rules() -> Rules {
    let count = |least| checks::between(least..=i32::MAX.into());
    Rules::default()
        .check("expected_bucket_owner", checks::account_id)
        .check("rule.expiration.date", checks::rfc3339)
        .check("rule.transition.date", checks::rfc3339)
        .check("rule.transition.days", count(0))
        .check("rule.transition.storage_class", checks::one_of(STORAGE_CLASSES))
        .check("rule.noncurrent_version_transition.noncurrent_days", count(0))
        .check("rule.noncurrent_version_transition.newer_noncurrent_versions", count(1))
        .keeps_state("rule.filter.prefix", false)
        .validate(|config| each_block(config, "filter", check_filter))
        .validate(|config| each_block(config, "expiration", check_expiration))
        .validate(|config| each_block(config, "transition", check_transition_has_a_time))
        .validate(|config| each_block(config, "transition", check_transition_has_one_time))
        .rule(predict_what_is_unset)
        .rule(no_default_size_for_directory_bucket)
}

type Verdict = Result<(), Diagnostic>;

fn each_block(config: &Value, name: &str, check: fn(&Value) -> Verdict) -> Verdict {
    for (index, rule) in config.get("rule").items().iter().enumerate() {
        let placed = |found: Diagnostic| found.at(format!("rule.{index}.{name}").as_str());
        rule.get(name).items().iter().try_for_each(check).map_err(placed)?;
    }
    Ok(())
}

/// How many of `names` the block sets. None while any is unknown.
fn count_given(block: &Value, names: &[&str]) -> Option<usize> {
    let values = || names.iter().map(|name| block.get(name));
    let is_given = |value: &&Value| !value.is_null() && **value != Value::List(Vec::new());
    values().all(|value| !value.is_unknown()).then(|| values().filter(is_given).count())
}

fn check_filter(filter: &Value) -> Verdict {
    match count_given(filter, &CONDITIONS) {
        Some(2..) => Err(Diagnostic::warning(
            "A filter takes one condition",
            "AWS refuses several, unless they are all inside one `and` block.",
        )),
        _ => Ok(()),
    }
}

fn check_expiration(expiration: &Value) -> Verdict {
    match count_given(expiration, &["date", "days", "expired_object_delete_marker"]) {
        Some(0 | 2..) => Err(Diagnostic::warning(
            "An expiration takes one argument",
            "Set exactly one of date, days and expired_object_delete_marker.",
        )),
        _ => Ok(()),
    }
}

fn check_transition_has_a_time(transition: &Value) -> Verdict {
    match count_given(transition, &["date", "days"]) {
        Some(0) => {
            Err(Diagnostic::warning("A transition has no time", "Without date or days, it takes days = 0."))
        }
        _ => Ok(()),
    }
}

fn check_transition_has_one_time(transition: &Value) -> Verdict {
    match count_given(transition, &["date", "days"]) {
        Some(2) => Err(Diagnostic::error("A transition has two times", "Set date or days, not both.")),
        _ => Ok(()),
    }
}

fn no_default_size_for_directory_bucket(draft: &mut Draft) -> Verdict {
    if is_for_directory_bucket(draft.config) && draft.config.get(MINIMUM_SIZE).is_null() {
        draft.keep(MINIMUM_SIZE);
        if draft.planned() != draft.prior {
            draft.set(MINIMUM_SIZE, Value::Unknown);
        }
    }
    Ok(())
}

/// What AWS will return for an unset condition or number of days follows from the rest of the block.
fn predict_what_is_unset(draft: &mut Draft) -> Verdict {
    let Value::List(planned) = draft.get("rule") else { return Ok(()) };
    let predict = |(planned, configured): (&Value, &Value)| {
        let mut rule = planned.clone();
        if let Value::List(filters) = configured.get("filter") {
            let filters = planned.get("filter").items().iter().zip(filters);
            rule.insert(
                "filter",
                filters.map(|(planned, configured)| filter(planned, configured)).collect::<Value>(),
            );
        }
        if let Value::List(transitions) = configured.get("transition") {
            rule.insert("transition", transitions.iter().map(transition).collect::<Value>());
        }
        rule
    };
    let rules: Value = planned.iter().zip(draft.config.get("rule").items()).map(predict).collect();
    draft.set("rule", rules);
    Ok(())
}

fn filter(planned: &Value, configured: &Value) -> Value {
    if configured.is_unknown() {
        return Value::Unknown;
    }
    let mut filter = configured.clone();
    filter.insert("and", planned.get("and"));
    match count_given(configured, &CONDITIONS) {
        Some(0) => filter.insert("prefix", ""),
        None if configured.get("prefix").is_null() => filter.insert("prefix", Value::Unknown),
        _ => {}
    }
    filter
}

fn transition(configured: &Value) -> Value {
    let mut transition = configured.clone();
    if configured.get("days").is_null() && configured.get("date").is_null() {
        transition.insert("days", 0);
    }
    transition
}
