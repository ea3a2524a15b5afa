//! `aws_secretsmanager_secret_rotation` and its data source.

use engine::{Context, Definition, JsonExt, Unique, call, ids, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SETTINGS: &[&str] = &["rotation_lambda_arn", "rotation_rules"];
const IMMEDIATELY: &str = "rotate_immediately";

pub fn define() -> Definition {
    // So it answers until the function's permission has spread.
    let rotate =
        || call("RotateSecret").adjust(&[], add_timing).retry_on("AccessDeniedException", minutes(1));
    let rules = Rules::default()
        .check("rotation_rules.duration", checks::matches("[0-9h]+", "be a number of hours, such as 3h"))
        .check("rotation_rules.schedule_expression", checks::matches(r"[\w()#?*/, -]+", "be a schedule"));
    super::define()
        .planned_by(rules)
        .keyed_by(&["secret_id"], ids::held_or("secret_id"), |id| Ok(json!({"secret_id": id}).into()))
        .located_by_shared("id")
        .unique(Unique::Upsert(&["secret_id"]))
        .create(rotate())
        .read(super::describe().member("id", "ARN"))
        .update(rotate().sends_whole(SETTINGS))
        .delete(call("CancelRotateSecret"))
        .local(&[IMMEDIATELY])
        .derive_several(SETTINGS, settings)
        .upgrade(0, |state| state.insert(IMMEDIATELY, true))
}

pub fn lookup() -> Definition {
    super::define()
        .search(super::describe())
        .member("id", "ARN")
        .derive_several(&["rotation_rules"], |cx| json!({"rotation_rules": rules_in(&cx.found)}).into())
}

fn add_timing(cx: &Context, input: &mut Json) {
    input["RotateImmediately"] = cx.get(IMMEDIATELY).is_true().into();
}

/// AWS remembers the settings of a rotation that was turned off.
fn settings(cx: &Context) -> Value {
    if cx.found["RotationEnabled"] != true {
        return json!({"rotation_lambda_arn": "", "rotation_rules": []}).into();
    }
    json!({"rotation_rules": rules_in(&cx.found)}).into()
}

/// Beside a schedule, the number of days is only what AWS works out from it.
fn rules_in(secret: &Json) -> Json {
    let block = |rules: &Json| {
        let days =
            rules["AutomaticallyAfterDays"].as_i64().filter(|_| rules.text("ScheduleExpression").is_empty());
        json!({
            "automatically_after_days": days,
            "duration": rules["Duration"],
            "schedule_expression": rules["ScheduleExpression"],
        })
    };
    secret.all("RotationRules").into_iter().map(block).collect()
}
