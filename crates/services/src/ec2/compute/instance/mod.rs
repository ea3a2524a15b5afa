//! `aws_instance`: its lifecycle and plain settings. The modules hold its larger parts.

mod addresses;
mod launch;
pub mod lookup;
mod network;
mod plan;
mod power;
mod profile;
mod protection;
mod purchase;
mod root_volume;
pub mod spot_request;
mod template;
mod upgrades;
mod user_data;
mod volume_tags;
mod volumes;

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::is_set;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const METADATA_OPTIONS: &[&str] = &[
    "metadata_options.http_endpoint",
    "metadata_options.http_protocol_ipv6",
    "metadata_options.http_put_response_hop_limit",
    "metadata_options.http_tokens",
    "metadata_options.instance_metadata_tags",
];
const NAME_OPTIONS: &[&str] = &[
    "private_dns_name_options.enable_resource_name_dns_a_record",
    "private_dns_name_options.enable_resource_name_dns_aaaa_record",
    "private_dns_name_options.hostname_type",
];

pub fn define() -> Definition {
    without_user_data().with(user_data::declare)
}

/// The data source reads the user data in its own way.
fn without_user_data() -> Definition {
    Definition::new(super::service())
        .planned_by(plan::rules())
        .identified_by("InstanceId")
        .located_by("arn")
        .tagged_as("instance")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidInstanceID.NotFound"])
        .status(Status {
            at: "State.Name",
            ready: &["running"],
            failed: &["shutting-down", "stopping", "stopped"],
            gone: &["terminated"],
            reason_at: "StateReason.Message",
        })
        .create(launch::run_instances())
        .read(call("DescribeInstances").at("Reservations.Instances"))
        .in_bulk(
            super::bulk("DescribeInstances", "Reservations.Instances.InstanceId", "instance-id")
                // An instance's description is many times the size of others.
                .listed("MaxResults", 200),
        )
        .delete(call("TerminateInstances").then_wait())
        .listed_if(&["include_auto_scaled"], is_worth_listing)
        .upgrade(0, upgrades::sort_block_devices)
        .upgrade(1, upgrades::gather_cpu_options)
        .local(&["get_password_data", "user_data_replace_on_change"])
        .imported_with("get_password_data", false)
        .member("ami", "ImageId")
        .member("instance_state", "State.Name")
        .member("hibernation", "HibernationOptions.Configured")
        .derive("arn", |cx| super::own_arn(cx, "instance", cx.id()))
        .side_read_with(&["password_data"], password_data)
        .with(placement)
        .with(profile::declare)
        .with(network::declare)
        .with(addresses::declare)
        .with(protection::declare_lifting)
        .with(power::declare)
        .with(protection::declare)
        .with(settings)
        .with(purchase::declare)
        .with(template::declare)
        .with(volumes::declare)
        .with(root_volume::declare)
        .with(volume_tags::declare)
}

fn is_worth_listing(cx: &Context, instance: &Json) -> bool {
    let is_auto_scaled = instance.all("Tags.Key").iter().any(|key| *key == "aws:autoscaling:groupName");
    instance.text("State.Name") != "shutting-down"
        && (!is_auto_scaled || cx.get("include_auto_scaled").is_true())
}

fn placement(instance: Definition) -> Definition {
    instance
        .member("availability_zone", "Placement.AvailabilityZone")
        .member("host_id", "Placement.HostId")
        .member("host_resource_group_arn", "Placement.HostResourceGroupArn")
        .member("placement_group", "Placement.GroupName")
        .member("placement_group_id", "Placement.GroupId")
        .member("placement_partition_number", "Placement.PartitionNumber")
        .member("tenancy", "Placement.Tenancy")
}

/// What a running instance can change.
fn settings(instance: Definition) -> Definition {
    let monitoring = |operation| call(operation).sends(&["monitoring"]).implies(&["monitoring"]);
    instance
        .update(call("ModifyInstanceAttribute").sends(&["instance_initiated_shutdown_behavior"]))
        .side_read(
            attribute("instanceInitiatedShutdownBehavior").reads(&["instance_initiated_shutdown_behavior"]),
        )
        .member("monitoring", "Monitoring.Enabled")
        .derive("monitoring", |cx| ["enabled", "pending"].contains(&cx.found.text("Monitoring.State")).into())
        .update(monitoring("MonitorInstances").when(is_set("monitoring")))
        .update(monitoring("UnmonitorInstances").when(is_set("monitoring").not()))
        .update(
            call("ModifyInstanceMaintenanceOptions")
                .sends(&["maintenance_options"])
                .inline("maintenance_options"),
        )
        .update(
            // An organization's policy may fix some options, and then refuses any mention of them.
            call("ModifyInstanceMetadataOptions")
                .sends_changed(METADATA_OPTIONS)
                .along_with(&["metadata_options.http_endpoint"])
                .inline("metadata_options"),
        )
        .update(
            call("ModifyPrivateDnsNameOptions")
                .sends_changed(NAME_OPTIONS)
                .inline("private_dns_name_options")
                .member("private_dns_name_options.hostname_type", "PrivateDnsHostnameType"),
        )
}

fn attribute(name: &'static str) -> Call {
    call("DescribeInstanceAttribute").with("Attribute", name)
}

/// Windows takes minutes to publish the administrator's password.
async fn password_data(cx: Context) -> Result<Value> {
    let mut patience = cx.patience_for(minutes(15), "the password data");
    let mut data = String::new();
    while cx.get("get_password_data").is_true() {
        let reply = cx.call("GetPasswordData", json!({"InstanceId": cx.id()})).await?;
        reply.text("PasswordData").trim().clone_into(&mut data);
        if !data.is_empty() {
            break;
        }
        patience.pause().await?;
    }
    Ok(Value::object([("password_data", data.into())]))
}
