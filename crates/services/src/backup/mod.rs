//! AWS Backup.

mod plan;
mod selection;
mod vault;
mod vault_settings;

use engine::{Context, Entry, Service, Tagging, call, data, minutes, resource};
use serde_json::Value as Json;

pub static TYPES: [Entry; 9] = [
    data(&["aws_backup_plan"], plan::lookup),
    data(&["aws_backup_selection"], selection::lookup),
    data(&["aws_backup_vault"], vault::lookup),
    resource(&["aws_backup_plan"], plan::define),
    resource(&["aws_backup_selection"], selection::define),
    resource(&["aws_backup_vault"], vault::define),
    resource(&["aws_backup_vault_lock_configuration"], vault_settings::lock),
    resource(&["aws_backup_vault_notifications"], vault_settings::notifications),
    resource(&["aws_backup_vault_policy"], vault_settings::access_policy),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceArn");
    let list = Some(on_arn("ListTags").at("Tags"));
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list };
    let unseen = &const {
        [
            ("InvalidParameterValueException: cannot be assumed", minutes(2)),
            ("InvalidParameterValueException: is not authorized to call", minutes(2)),
            ("InvalidParameterValueException: Provided principal is not valid", minutes(2)),
        ]
    };
    Service { name: "backup", tagging: Some(tagging), unseen }
}

/// Each create call has its own name for the tags.
fn add_tags(cx: &Context, input: &mut Json, member: &str) {
    if cx.wanted_tags().is_set() {
        input[member] = cx.wanted_tags().to_json();
    }
}
