//! `aws_backup_plan`, and its data source.

use engine::{Context, Definition, Unique, call, minutes};
use planner::Rules;
use planner::checks::matches;
use tfplugin::Value;

const DEFAULT_SCHEDULE: &str = "cron(0 5 ? * * *)";
const LIFECYCLE: &[(&str, &str)] =
    &[("cold_storage_after", "MoveToColdStorageAfterDays"), ("delete_after", "DeleteAfterDays")];

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("rule.rule_name", matches("^[0-9A-Za-z_.-]+$", "hold only letters, digits and _ . -"))
        .check("rule.target_vault_name", super::vault::name())
        .check(
            "scan_setting.resource_types",
            matches("^[0-9A-Za-z_.-]{1,50}$", "be up to 50 letters, digits and _ . -"),
        );
    let create = call("CreateBackupPlan")
        .under("BackupPlan")
        .adjust(&[], |cx, input| super::add_tags(cx, input, "BackupPlanTags"));
    let delete = call("DeleteBackupPlan")
        .retry_on("InvalidRequestException: Related backup plan selections must be deleted", minutes(2));
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("BackupPlanId")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["ResourceNotFoundException"])
        .create(create)
        .read(call("GetBackupPlan").under("BackupPlan").keeping(|_, plan| plan["DeletionDate"].is_null()))
        .update(call("UpdateBackupPlan").under("BackupPlan").sends_all())
        .delete(delete)
        .member("version", "VersionId")
        .members_in(
            "rule",
            &[
                ("completion_window", "CompletionWindowMinutes"),
                ("schedule", "ScheduleExpression"),
                ("start_window", "StartWindowMinutes"),
                ("target_vault_name", "TargetBackupVaultName"),
            ],
        )
        .member("rule.copy_action.destination_vault_arn", "DestinationBackupVaultArn")
        .members_in("rule.copy_action.lifecycle", LIFECYCLE)
        .members_in("rule.lifecycle", LIFECYCLE)
        .derive("rule", without_default_schedules)
        .upgrade(0, add_time_zones)
}

pub fn lookup() -> Definition {
    define().as_data_source().named_by("plan_id", "BackupPlanId")
}

/// AWS gives a schedule to a rule that has none, which would otherwise be a change in every plan.
fn without_default_schedules(cx: &Context) -> Value {
    let as_stored = |held: &Value| {
        let is_unscheduled =
            |it: &Value| it.get("rule_name") == held.get("rule_name") && !it.get("schedule").is_set();
        let mut rule = held.clone();
        if held.get("schedule").text() == DEFAULT_SCHEDULE
            && cx.prior.get("rule").items().iter().any(is_unscheduled)
        {
            rule.insert("schedule", "");
        }
        rule
    };
    cx.get("rule").items().iter().map(as_stored).collect()
}

fn add_time_zones(plan: &mut Value) {
    let with_zone = |rule: &Value| {
        let mut rule = rule.clone();
        if !rule.get("schedule_expression_timezone").is_set() {
            rule.insert("schedule_expression_timezone", "Etc/UTC");
        }
        rule
    };
    let rules: Value = plan.get("rule").items().iter().map(with_zone).collect();
    plan.insert("rule", rules);
}
