//! The plan rules of `aws_instance`.

use planner::encodings::{decode_base64, sha1_hex};
use planner::{Change, Draft, EXISTS, Rules, checks, is_set};
use tfplugin::{Diagnostic, Value};

use crate::ec2::compute::launch_template;

const FIXED_IN_VOLUME: [&str; 7] =
    ["delete_on_termination", "encrypted", "iops", "kms_key_id", "throughput", "volume_size", "volume_type"];

pub fn rules() -> Rules {
    launch_rules()
        .check("instance_market_options.spot_options.valid_until", checks::rfc3339)
        .ignore_if("instance_market_options.spot_options.max_price", is_same_price)
        .replace_when(is_set("user_data_replace_on_change"), &["user_data", "user_data_base64"])
        // AWS cannot take back a primary IPv6 address.
        .replace_if("enable_primary_ipv6", |old, _| old.is_true())
        // Only AWS can tell whether these replace, so the engine asks it.
        .replaces("instance_type", false)
        .replaces("launch_template.version", false)
        .rule(plan_restart)
        .rule(plan_ipv6_count)
}

/// What a spot request shares with an instance.
pub fn launch_rules() -> Rules {
    with_volumes(value_checks())
        .optional_block("credit_specification")
        .ignore_if("credit_specification.cpu_credits", |change| change.new.is_zero() && change.meets(&EXISTS))
        .ignore_if("cpu_options.amd_sev_snp", is_disabled_and_unreported)
        .ignore_if("cpu_options.nested_virtualization", is_disabled_and_unreported)
        .ignore_if("user_data", is_same_script)
        .ignore_when(is_set("network_interface"), &["source_dest_check"])
}

/// A change that takes a stop and a start gives the instance a new public address.
fn plan_restart(draft: &mut Draft) -> Result<(), Diagnostic> {
    let restarts = ["instance_type", "user_data", "user_data_base64"].iter().any(|name| draft.changed(name));
    if restarts && draft.prior.get("public_ip").is_set() {
        draft.set("public_dns", Value::Unknown);
        draft.set("public_ip", Value::Unknown);
    }
    Ok(())
}

/// Other addresses replace the instance, unless AWS chooses them.
fn plan_ipv6_count(draft: &mut Draft) -> Result<(), Diagnostic> {
    if !draft.is_create() && draft.changed("ipv6_address_count") {
        draft.set("ipv6_addresses", Value::Unknown);
        draft.do_not_replace("ipv6_addresses");
    }
    Ok(())
}

fn value_checks() -> Rules {
    Rules::default()
        .check("private_ip", checks::ipv4_address)
        .check("secondary_private_ips", checks::ipv4_address)
        .check("ipv6_addresses", checks::ip_address)
        .check("user_data_base64", checks::base64)
        .check("launch_template.id", launch_template::is_id())
        .check("launch_template.name", launch_template::is_name())
        .validate(warn_of_base64)
}

fn with_volumes(mut rules: Rules) -> Rules {
    for volumes in ["ebs_block_device", "root_block_device"] {
        rules = rules
            .ignore_if(&format!("{volumes}.iops"), has_no_iops)
            .ignore_if(&format!("{volumes}.throughput"), has_no_throughput);
    }
    for name in FIXED_IN_VOLUME {
        rules = rules.replaces(&format!("ebs_block_device.{name}"), true);
    }
    rules
        // As in the peer, an edit of a volume's other arguments plans nothing. Seeing it would
        // replace the instance.
        .set_key("ebs_block_device", &["device_name", "snapshot_id"])
        .replaces("ebs_block_device.tags", false)
        .replaces("ebs_block_device.tags_all", false)
        // AWS maps instance store volumes only at launch.
        .replaces("ephemeral_block_device.device_name", true)
        .replaces("ephemeral_block_device.no_device", true)
        .replaces("ephemeral_block_device.virtual_name", true)
}

fn warn_of_base64(instance: &Value) -> Result<(), Diagnostic> {
    let script = instance.get("user_data");
    if script.is_set() && checks::base64(script).is_ok() {
        let detail =
            "user_data is for plain text. Put a script that is encoded as Base64 in user_data_base64.";
        return Err(Diagnostic::warning("user_data looks like Base64", detail).at("user_data"));
    }
    Ok(())
}

/// A script in Base64 is read back decoded, and state from before 6.0 holds only a script's digest.
fn is_same_script(change: &Change) -> bool {
    let digest = |script: &str| sha1_hex(&decode_base64(script).unwrap_or_else(|| script.into()));
    let (old, new) = (change.old.text(), change.new.text());
    !change.new.is_unknown() && (digest(old) == digest(new) || old == digest(new))
}

/// AWS pads a price with zeros.
pub fn is_same_price(change: &Change) -> bool {
    let price = |value: &Value| value.text().parse::<f64>().ok();
    price(change.old).is_some() && price(change.old) == price(change.new)
}

fn is_disabled_and_unreported(change: &Change) -> bool {
    change.meets(&EXISTS) && change.old.is_zero() && change.new.text() == "disabled"
}

fn has_no_iops(change: &Change) -> bool {
    *change.new == 0.into() && !["io1", "io2", "gp3"].contains(&change.get(".volume_type").text())
}

fn has_no_throughput(change: &Change) -> bool {
    *change.new == 0.into() && change.get(".volume_type").text() != "gp3"
}
