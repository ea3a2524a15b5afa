//! `aws_backup_vault_policy`, `aws_backup_vault_notifications` and `aws_backup_vault_lock_configuration`.

use engine::{Context, Definition, Unique, call};
use planner::Rules;
use planner::checks::matches;
use serde_json::Value as Json;

use super::vault::about;
use crate::common::policy;

const VAULT: &str = "backup_vault_name";

pub fn access_policy() -> Definition {
    setting()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .put(|| call("PutBackupVaultAccessPolicy"))
        .read(about("GetBackupVaultAccessPolicy"))
        .delete(about("DeleteBackupVaultAccessPolicy"))
}

pub fn notifications() -> Definition {
    setting()
        .planned_by(name_rules())
        .create(call("PutBackupVaultNotifications"))
        .read(about("GetBackupVaultNotifications"))
        .delete(about("DeleteBackupVaultNotifications"))
}

pub fn lock() -> Definition {
    setting()
        .planned_by(name_rules())
        .create(call("PutBackupVaultLockConfiguration"))
        .read(about("DescribeBackupVault").keeping(is_locked))
        .delete(about("DeleteBackupVaultLockConfiguration"))
        .unreadable(&["changeable_for_days"])
}

fn setting() -> Definition {
    Definition::new(super::service())
        .named_by(VAULT, "BackupVaultName")
        .located_by("backup_vault_arn")
        .unique(Unique::Upsert(&[VAULT]))
        .gone_on(&["ResourceNotFoundException"])
}

fn name_rules() -> Rules {
    Rules::default().check(VAULT, matches("^[0-9A-Za-z_.-]{1,50}$", "be up to 50 letters, digits and _ . -"))
}

fn is_locked(_: &Context, vault: &Json) -> bool {
    let terms = ["LockDate", "MaxRetentionDays", "MinRetentionDays"];
    vault["Locked"] == true || terms.iter().any(|term| !vault[term].is_null())
}
