//! `aws_backup_selection`, and its data source.

use engine::{Context, Definition, Unique, call, ids};
use planner::checks::matches;
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const CONDITIONS: [(&str, &str); 4] = [
    ("string_equals", "StringEquals"),
    ("string_like", "StringLike"),
    ("string_not_equals", "StringNotEquals"),
    ("string_not_like", "StringNotLike"),
];
const PAIR: &[(&str, &str)] = &[("key", "ConditionKey"), ("value", "ConditionValue")];

pub fn define() -> Definition {
    let rules =
        Rules::default().check("name", matches("^[0-9A-Za-z_.-]+$", "hold only letters, digits and _ . -"));
    let selection = Definition::new(super::service())
        .planned_by(rules.rule(leave_nothing_out))
        .identified_by("SelectionId")
        .within(&["plan_id"])
        .imported_by(ids::split(&["plan_id", "id"], "|"))
        .unlocated()
        .unique(Unique::ByToken)
        .gone_on(&["ResourceNotFoundException", "InvalidParameterValueException: Cannot find Backup plan"])
        .create(call("CreateBackupSelection").under("BackupSelection").adjust(&["condition"], add_conditions))
        .read(call("GetBackupSelection").under("BackupSelection"))
        .delete(call("DeleteBackupSelection"))
        .member("plan_id", "BackupPlanId")
        .member("selection_tag", "ListOfTags")
        .member("selection_tag.type", "ConditionType")
        .members_in("selection_tag", PAIR);
    CONDITIONS
        .iter()
        .fold(selection, |selection, (block, _)| selection.members_in(&format!("condition.{block}"), PAIR))
}

pub fn lookup() -> Definition {
    define().as_data_source().named_by("selection_id", "SelectionId")
}

/// AWS adds nothing to an empty `not_resources`, so it need not wait for the apply.
fn leave_nothing_out(draft: &mut Draft) -> Result<(), Diagnostic> {
    let none = Value::List(Vec::new());
    if draft.is_create() && *draft.config.get("not_resources") == none {
        draft.set("not_resources", none);
    }
    Ok(())
}

/// AWS has one set of conditions, so those of every block go into it.
fn add_conditions(cx: &Context, input: &mut Json) {
    let to_aws =
        |it: &Value| json!({"ConditionKey": it.get("key").text(), "ConditionValue": it.get("value").text()});
    for (kind, member) in CONDITIONS {
        let of_kind = cx.get("condition").items().iter().flat_map(|block| block.get(kind).items());
        let conditions: Vec<Json> = of_kind.map(to_aws).collect();
        if !conditions.is_empty() {
            input["BackupSelection"]["Conditions"][member] = conditions.into();
        }
    }
}
