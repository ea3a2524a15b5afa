//! The Elastic File System.

mod file_system;
mod mounting;
mod settings;

use engine::{Context, Definition, Entry, Service, Status, Tagging, data, resource};

pub static TYPES: [Entry; 10] = [
    resource(&["aws_efs_access_point"], mounting::access_point),
    data(&["aws_efs_access_point"], mounting::access_point_lookup),
    data(&["aws_efs_access_points"], mounting::access_points),
    resource(&["aws_efs_backup_policy"], settings::backup_policy),
    resource(&["aws_efs_file_system"], file_system::define),
    data(&["aws_efs_file_system"], file_system::lookup),
    resource(&["aws_efs_file_system_policy"], settings::policy),
    resource(&["aws_efs_mount_target"], mounting::mount_target),
    data(&["aws_efs_mount_target"], mounting::mount_target_lookup),
    resource(&["aws_efs_replication_configuration"], settings::replication),
];

const NO_FILE_SYSTEM: &str = "FileSystemNotFound";
/// A file system takes no call while it is being updated.
const BUSY: &str = "IncorrectFileSystemLifeCycleState";
const STATUS: Status = Status {
    at: "LifeCycleState",
    ready: &["available"],
    failed: &["error"],
    gone: &["deleted"],
    reason_at: "",
};

fn definition() -> Definition {
    let tagging = Tagging::by("id", "ResourceId", "Tags");
    let unseen = &const { [(BUSY, engine::minutes(5))] };
    Definition::new(Service { name: "efs", tagging: Some(tagging), unseen })
}

/// Of the file system that `cx.found` is, or belongs to.
fn dns_name(cx: &Context) -> String {
    let id = cx.found["FileSystemId"].as_str().unwrap_or_default();
    format!("{id}.efs.{}.{}", cx.region, cx.partition().dns_suffix)
}
