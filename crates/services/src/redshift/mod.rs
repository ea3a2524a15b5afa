//! Redshift.

mod authentication_profile;
mod cluster;
mod endpoint_access;
mod iam_roles;
mod logging;
mod parameter_group;
mod scheduled_action;
mod snapshot_copy;
mod snapshot_schedule;
mod subnet_group;
mod usage_limit;

use engine::{Call, Context, Entry, Service, Tagging, call, data, minutes, resource};
use tfplugin::Value;

pub static TYPES: [Entry; 15] = [
    data(&["aws_redshift_cluster"], cluster::lookup),
    data(&["aws_redshift_subnet_group"], subnet_group::lookup),
    resource(&["aws_redshift_authentication_profile"], authentication_profile::define),
    resource(&["aws_redshift_cluster"], cluster::define),
    resource(&["aws_redshift_cluster_iam_roles"], iam_roles::define),
    resource(&["aws_redshift_endpoint_access"], endpoint_access::define),
    resource(&["aws_redshift_logging"], logging::define),
    resource(&["aws_redshift_parameter_group"], parameter_group::define),
    resource(&["aws_redshift_scheduled_action"], scheduled_action::define),
    resource(&["aws_redshift_snapshot_copy"], snapshot_copy::define),
    resource(&["aws_redshift_snapshot_copy_grant"], snapshot_copy::grant),
    resource(&["aws_redshift_snapshot_schedule"], snapshot_schedule::define),
    resource(&["aws_redshift_snapshot_schedule_association"], snapshot_schedule::association),
    resource(&["aws_redshift_subnet_group"], subnet_group::define),
    resource(&["aws_redshift_usage_limit"], usage_limit::define),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ResourceName");
    let tagging = Tagging { add: on_arn("CreateTags"), remove: on_arn("DeleteTags"), list: None };
    let unseen = &const { [("InvalidParameterValue: The IAM role must delegate access", minutes(2))] };
    Service { name: "redshift", tagging: Some(tagging), unseen }
}

fn clusters() -> Call {
    call("DescribeClusters").at("Clusters")
}

/// A cluster takes no change while it is busy with another, or with a restore.
fn patiently(change: Call) -> Call {
    change.blocked_by("InvalidClusterState")
}

/// No reply holds an ARN.
fn arn(cx: &Context, kind: &str) -> Value {
    cx.arn("redshift", cx.account(), &format!("{kind}:{}", cx.id())).into()
}
