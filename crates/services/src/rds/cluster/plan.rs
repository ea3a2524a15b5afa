//! The plan rules of `aws_rds_cluster`.

use planner::checks::{arn, either, length, rfc3339};
use planner::{Change, Rules, When, is};

use crate::rds::checks;

const AURORA: When = is("engine", &["aurora", "aurora-mysql", "aurora-postgresql"]);

pub fn rules() -> Rules {
    Rules::default()
        .check("cluster_identifier", checks::identifier())
        .check("cluster_identifier_prefix", checks::identifier_prefix())
        .check("engine", checks::cluster_engine())
        .check("final_snapshot_identifier", checks::snapshot_identifier())
        .check("master_user_secret_kms_key_id", length(1..=2048))
        .check("preferred_backup_window", checks::backup_window())
        .check("preferred_maintenance_window", checks::maintenance_window())
        .check("restore_to_point_in_time.restore_to_time", rfc3339)
        .check("restore_to_point_in_time.source_cluster_identifier", either(arn, checks::identifier()))
        .normalise("preferred_maintenance_window", checks::lower_case)
        .ignore_case("db_cluster_parameter_group_name")
        .ignore_case("db_subnet_group_name")
        .optional_block("scaling_configuration")
        .optional_block("serverlessv2_scaling_configuration")
        .ignore_if("engine_mode", |change| change.old.text() == "provisioned" && *change.new == "".into())
        .replace_when(AURORA.not(), &["storage_type"])
        .ignore_if("snapshot_identifier", |change| change.new.is_zero())
        .ignore_if("availability_zones", is_filled_up)
}

/// AWS adds zones until there are three, which must not replace the cluster.
fn is_filled_up(change: &Change) -> bool {
    let (held, wanted) = (change.old.items(), change.new.items());
    held.len() == 3 && !wanted.is_empty() && wanted.iter().all(|zone| held.contains(zone))
}
