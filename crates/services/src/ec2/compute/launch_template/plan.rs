//! The plan rules of `aws_launch_template`.

use planner::checks::{self, Outcome, matches};
use planner::{Draft, Rules};
use tfplugin::{Diagnostic, Value};

use crate::common::instance_requirements;

/// What a version holds.
pub const VERSIONED: &[&str] = &[
    "block_device_mappings",
    "capacity_reservation_specification",
    "cpu_options",
    "credit_specification",
    "description",
    "disable_api_stop",
    "disable_api_termination",
    "ebs_optimized",
    "enclave_options",
    "hibernation_options",
    "iam_instance_profile",
    "image_id",
    "instance_initiated_shutdown_behavior",
    "instance_market_options",
    "instance_requirements",
    "instance_type",
    "kernel_id",
    "key_name",
    "license_specification",
    "maintenance_options",
    "metadata_options",
    "monitoring",
    "network_interfaces",
    "network_performance_options",
    "placement",
    "private_dns_name_options",
    "ram_disk_id",
    "secondary_interfaces",
    "security_group_names",
    "tag_specifications",
    "user_data",
    "vpc_security_group_ids",
];
/// Held as text, so that `""` can mean unset.
const TEXT_FLAGS: [&str; 7] = [
    "block_device_mappings.ebs.delete_on_termination",
    "block_device_mappings.ebs.encrypted",
    "ebs_optimized",
    "network_interfaces.associate_carrier_ip_address",
    "network_interfaces.associate_public_ip_address",
    "network_interfaces.delete_on_termination",
    "network_interfaces.primary_ipv6",
];

pub fn rules() -> Rules {
    let in_hours = |minutes: &Value| checks::must(minutes.int() % 60 == 0, "be a multiple of 60");
    let rules = Rules::default()
        .check("name", is_name())
        .check("name_prefix", matches(r"^[0-9A-Za-z()./_-]{3,99}$", "be 3 to 99 letters, digits and ()./_-"))
        .check("block_device_mappings.ebs.kms_key_id", checks::empty_or(checks::arn))
        .check("instance_market_options.spot_options.block_duration_minutes", in_hours)
        .check("instance_market_options.spot_options.valid_until", checks::rfc3339)
        .check("network_interfaces.ipv4_addresses", checks::ipv4_address)
        .check("network_interfaces.ipv4_prefixes", checks::ipv4_cidr)
        .check("network_interfaces.ipv6_addresses", checks::ip_address)
        .check("network_interfaces.ipv6_prefixes", checks::ipv6_cidr)
        .check("network_interfaces.private_ip_address", checks::ipv4_address)
        .check("secondary_interfaces.private_ip_addresses", checks::ipv4_address)
        .rule(plan_versions);
    let as_flag = |rules: Rules, path| rules.check(path, checks::one_of(&["", "true", "false"]));
    instance_requirements::check(TEXT_FLAGS.into_iter().fold(rules, as_flag), "instance_requirements")
}

pub fn is_id() -> impl Fn(&Value) -> Outcome {
    matches("^lt-[0-9a-z]{1,252}$", "be a launch template's id, such as lt-0abc")
}

pub fn is_name() -> impl Fn(&Value) -> Outcome {
    matches(r"^[0-9A-Za-z()./_-]{3,125}$", "be 3 to 125 letters, digits and ()./_-")
}

/// Tags make no version. They count here only to match the peer.
fn plan_versions(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.is_create() {
        return Ok(());
    }
    let is_newer = VERSIONED.iter().chain(&["tags"]).any(|path| draft.changed(path));
    if is_newer {
        draft.set("latest_version", Value::Unknown);
    }
    if draft.get("update_default_version").is_true() && (is_newer || draft.changed("update_default_version"))
    {
        draft.set("default_version", Value::Unknown);
    }
    Ok(())
}
