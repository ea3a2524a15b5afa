//! The forms that RDS, ElastiCache and Redshift require of names and windows.

use planner::checks::{Outcome, empty_or, matches, must, one_of};
use tfplugin::Value;

const BACKUP_WINDOW: &str = "^([01][0-9]|2[0-3]):[0-5][0-9]-([01][0-9]|2[0-3]):[0-5][0-9]$";
const MAINTENANCE_WINDOW: &str = "(?i)^(sun|mon|tue|wed|thu|fri|sat):([01][0-9]|2[0-3]):[0-5][0-9]-\
                                  (sun|mon|tue|wed|thu|fri|sat):([01][0-9]|2[0-3]):[0-5][0-9]$";

/// RDS stores names in lower case.
pub fn identifier() -> impl Fn(&Value) -> Outcome {
    matches("^[a-z](-?[0-9a-z])*$", "be lower-case letters, digits and single inner hyphens, a letter first")
}

pub fn identifier_prefix() -> impl Fn(&Value) -> Outcome {
    matches("^[a-z](-?[0-9a-z])*-?$", "be lower-case letters, digits and single hyphens, a letter first")
}

pub fn snapshot_identifier() -> impl Fn(&Value) -> Outcome {
    matches("^[A-Za-z](-?[0-9A-Za-z])*$", "be letters, digits and single inner hyphens, a letter first")
}

pub fn backup_window() -> impl Fn(&Value) -> Outcome {
    empty_or(matches(BACKUP_WINDOW, "have the form hh24:mi-hh24:mi"))
}

pub fn maintenance_window() -> impl Fn(&Value) -> Outcome {
    empty_or(matches(MAINTENANCE_WINDOW, "have the form ddd:hh24:mi-ddd:hh24:mi"))
}

pub fn insights_retention(days: &Value) -> Outcome {
    let is_whole_months = (0..=713).contains(&days.int()) && days.int() % 31 == 0;
    must(is_whole_months || [7, 731].contains(&days.int()), "be 7, 731 or a multiple of 31 between them")
}

pub fn lower_case(value: &Value) -> Value {
    value.text().to_lowercase().into()
}

pub fn cluster_engine() -> impl Fn(&Value) -> Outcome {
    let engines = "^(aurora-mysql|aurora-postgresql|mysql|postgres|custom-.*)$";
    matches(engines, "be aurora-mysql, aurora-postgresql, mysql, postgres or custom-*")
}

/// A flag that the schema holds as text, so that it can be unset.
pub fn flag() -> impl Fn(&Value) -> Outcome {
    empty_or(one_of(&["true", "false"]))
}
