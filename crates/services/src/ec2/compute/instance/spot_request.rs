//! `aws_spot_instance_request`, which describes its instance with the arguments of `aws_instance`.

use std::sync::Arc;

use engine::{Context, Definition, Error, Hook, JsonExt, Result, Status, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{network, plan, root_volume, user_data, volume_tags, volumes};
use crate::ec2;

const SPECIFICATION: &str = "LaunchSpecification";
const GONE: &str = "InvalidSpotInstanceRequestID.NotFound";
/// The schema has these from `aws_instance`, but a request has no place for them.
const NOT_TAKEN: &[&str] = &[
    "capacity_reservation_specification",
    "cpu_options",
    "credit_specification",
    "disable_api_stop",
    "disable_api_termination",
    "enclave_options",
    "hibernation",
    "host_id",
    "host_resource_group_arn",
    "instance_initiated_shutdown_behavior",
    "launch_template",
    "maintenance_options",
    "metadata_options",
    "placement_group_id",
    "placement_partition_number",
    "private_dns_name_options",
    "secondary_network_interface",
    "volume_tags",
];
const OPTIONS: &[&str] = &[
    "force_destroy",
    "get_password_data",
    "source_dest_check",
    "user_data_replace_on_change",
    "wait_for_fulfillment",
];
/// Sent in the request, and not held against the instance, which AWS may replace at any time.
const AS_WRITTEN: &[&str] = &[
    "availability_zone",
    "ebs_optimized",
    "enable_primary_ipv6",
    "ephemeral_block_device",
    "iam_instance_profile",
    "monitoring",
    "network_interface",
    "placement_group",
    "secondary_private_ips",
    "security_groups",
    "tenancy",
    "user_data",
    "user_data_base64",
];
/// As with the peer, these stay empty.
const NEVER_READ: &[&str] = &["arn", "instance_state", "outpost_arn"];
const OF_INSTANCE: &[&str] = &[
    "associate_public_ip_address",
    "ebs_block_device",
    "ipv6_address_count",
    "ipv6_addresses",
    "password_data",
    "primary_network_interface",
    "primary_network_interface_id",
    "private_dns",
    "private_ip",
    "public_dns",
    "public_ip",
    "root_block_device",
    "subnet_id",
    "vpc_security_group_ids",
];
const ROOT_ATTACHMENT: &[&str] = &["root_block_device.delete_on_termination"];
const BY_HAND: &[&str] = &[
    "associate_public_ip_address",
    "ebs_block_device",
    "enable_primary_ipv6",
    "ephemeral_block_device",
    "ipv6_address_count",
    "ipv6_addresses",
    "network_interface",
    "private_ip",
    "root_block_device",
    "secondary_private_ips",
    "security_groups",
    "user_data",
    "user_data_base64",
];

pub fn define() -> Definition {
    let request = call("RequestSpotInstances").at("SpotInstanceRequests").under(SPECIFICATION);
    let describe = call("DescribeSpotInstanceRequests").at("SpotInstanceRequests").under(SPECIFICATION);
    let id = "SpotInstanceRequests.SpotInstanceRequestId";
    Definition::new(ec2::service())
        .planned_by(rules())
        .identified_by("SpotInstanceRequestId")
        .located_by("arn")
        .tagged_as("spot-instances-request")
        .unique(Unique::ByToken)
        .gone_on(&[GONE])
        .status(Status {
            at: "State",
            gone: &["cancelled", "closed"],
            reason_at: "Status.Message",
            ..Status::default()
        })
        .create(request.with("InstanceCount", 1).with_token("ClientToken").via(BY_HAND, send_request))
        .after_create(&[], wait_for_fulfillment)
        .read(describe.reads(&[
            "ami",
            "instance_interruption_behavior",
            "instance_type",
            "key_name",
            "launch_group",
            "spot_bid_status",
            "spot_instance_id",
            "spot_price",
            "spot_request_state",
            "spot_type",
            "valid_from",
            "valid_until",
        ]))
        .in_bulk(ec2::bulk("DescribeSpotInstanceRequests", id, "spot-instance-request-id"))
        .side_read_with(OF_INSTANCE, read_instance)
        .update_with(root_volume::OF_VOLUME, |cx| on_instance(cx, root_volume::modify_volume))
        .update_with(ROOT_ATTACHMENT, |cx| on_instance(cx, root_volume::modify_attachment))
        .update_with(volume_tags::OF_DEVICES, |cx| on_instance(cx, volume_tags::retag_found))
        .delete(call("CancelSpotInstanceRequests").via(&[], cancel))
        .local(NOT_TAKEN)
        .local(OPTIONS)
        .unreadable(AS_WRITTEN)
        .unreadable(NEVER_READ)
        // No request can turn the check off, and reading it would then replace the request in every plan.
        .derive("source_dest_check", |cx| (*cx.get("source_dest_check") != false.into()).into())
        .derive("valid_from", |cx| time_or_zero(cx, "valid_from"))
        .derive("valid_until", |cx| time_or_zero(cx, "valid_until"))
        .member("ami", "ImageId")
        .member("availability_zone", "Placement.AvailabilityZone")
        .member("iam_instance_profile", "IamInstanceProfile.Name")
        .member("monitoring", "Monitoring.Enabled")
        .member("placement_group", "Placement.GroupName")
        .member("spot_bid_status", "Status.Code")
        .member("spot_instance_id", "InstanceId")
        .member("spot_request_state", "State")
        .member("spot_type", "Type")
        .member("tenancy", "Placement.Tenancy")
        .member("vpc_security_group_ids", "SecurityGroupIds")
}

/// Only to match the peer, which stores this for a time that AWS leaves out.
fn time_or_zero(cx: &Context, attribute: &str) -> Value {
    if cx.get(attribute).is_set() { cx.get(attribute).clone() } else { "0001-01-01T00:00:00Z".into() }
}

fn rules() -> Rules {
    plan::launch_rules()
        .check("valid_from", checks::rfc3339)
        .check("valid_until", checks::rfc3339)
        .ignore_if("spot_price", plan::is_same_price)
        .replaced_by(&["launch_template.version", "spot_price", "spot_type"])
}

async fn send_request(cx: Context, mut input: Json) -> Result<Json> {
    let mut ignored = NOT_TAKEN.to_vec();
    ignored.retain(|name| cx.get(name).is_set());
    ignored.extend((*cx.config.get("source_dest_check") == false.into()).then_some("source_dest_check"));
    if !ignored.is_empty() {
        cx.warn(
            format!("A spot request cannot carry {}", ignored.join(", ")),
            "Its instance is launched without them. aws_instance with instance_market_options takes them all.",
        );
    }
    let launch = &mut input[SPECIFICATION];
    network::add_to_spot_launch(&cx, launch);
    user_data::add_to_launch(&cx, launch);
    volumes::add_to_launch(&cx, launch).await?;
    // AWS refuses a group for an instance that is stopped, and not ended, when it is interrupted.
    if cx.text("instance_interruption_behavior") != "terminate" && launch["Placement"].is_object() {
        launch["Placement"]["GroupName"] = Json::Null;
    }
    cx.call("RequestSpotInstances", input).await
}

async fn wait_for_fulfillment(mut cx: Context) -> Result<()> {
    if !cx.get("wait_for_fulfillment").is_true() {
        return Ok(());
    }
    let is_fulfilled = |request: &Json| match request.text("Status.Code") {
        "fulfilled" => Ok(true),
        "pending-evaluation" | "pending-fulfillment" => Ok(false),
        code => Err(Error::Failed(format!("Its status became {code:?}: {}", request.text("Status.Message")))),
    };
    cx.wait_until("the request to be fulfilled", is_fulfilled).await?;
    on_instance(cx, volume_tags::tag_new_volumes).await
}

/// A context about the request's instance, if it has one.
async fn about_instance(mut cx: Context) -> Result<Option<Context>> {
    let id = cx.found["InstanceId"].as_str().unwrap_or(cx.text("spot_instance_id")).to_owned();
    if id.is_empty() {
        return Ok(None);
    }
    let describe = call("DescribeInstances").tolerate("InvalidInstanceID.NotFound");
    let reply = cx.send(&describe, json!({"InstanceIds": [id]})).await?;
    cx.found = Arc::new(reply.at("Reservations.Instances").clone());
    cx.set("id", id);
    Ok(Some(cx).filter(|cx| !["", "terminated"].contains(&cx.found.text("State.Name"))))
}

async fn on_instance(cx: Context, hook: impl Hook<()>) -> Result<()> {
    match about_instance(cx).await? {
        Some(cx) => hook.run(cx).await,
        None => Ok(()),
    }
}

async fn read_instance(cx: Context) -> Result<Value> {
    let Some(cx) = about_instance(cx).await? else { return Ok(Value::Null) };
    let addresses = json!({
        "private_dns": cx.found.text("PrivateDnsName"),
        "private_ip": cx.found.text("PrivateIpAddress"),
        "public_dns": cx.found.text("PublicDnsName"),
        "public_ip": cx.found.text("PublicIpAddress"),
        "subnet_id": cx.found.text("SubnetId"),
        "vpc_security_group_ids": cx.found.all("SecurityGroups.GroupId"),
    });
    let parts = [
        addresses.into(),
        network::of_primary_interface(&cx),
        volumes::read(cx.clone()).await?,
        super::password_data(cx).await?,
    ];
    let entries =
        parts.iter().flat_map(Value::entries).filter(|(name, _)| OF_INSTANCE.contains(&name.as_str()));
    Ok(Value::object(entries.map(|(name, value)| (name, value.clone()))))
}

/// Cancelling leaves the instance running. It may be a later one than the state knows, so AWS is asked.
async fn cancel(cx: Context, input: Json) -> Result<Json> {
    cx.send(&call("CancelSpotInstanceRequests").tolerate(GONE), input.clone()).await?;
    let request = cx.send(&call("DescribeSpotInstanceRequests").tolerate(GONE), input).await?;
    let known = request.at("SpotInstanceRequests.InstanceId").as_str().unwrap_or(cx.text("spot_instance_id"));
    if known.is_empty() {
        return Ok(Json::Null);
    }
    let instance = json!({"InstanceIds": [known]});
    let terminate = call("TerminateInstances").tolerate("InvalidInstanceID.NotFound");
    if cx.send(&terminate, instance.clone()).await?.is_null() {
        return Ok(Json::Null);
    }
    cx.wait_for("InstanceTerminated", instance).await
}
