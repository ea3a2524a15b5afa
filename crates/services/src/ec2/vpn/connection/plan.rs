//! The plan rules of `aws_vpn_connection`.

use std::net::IpAddr;

use planner::checks::{self, Outcome, must, parse_cidr};
use planner::{Draft, Rules};
use tfplugin::{Diagnostic, Value};

use super::options::default_of;
use super::tunnels::TUNNELS;

/// AWS reports the default of each of these once any option has been changed.
const DEFAULTED: [&str; 8] = [
    "dpd_timeout_action",
    "dpd_timeout_seconds",
    "phase1_lifetime_seconds",
    "phase2_lifetime_seconds",
    "rekey_fuzz_percentage",
    "rekey_margin_time_seconds",
    "replay_window_size",
    "startup_action",
];
const RESERVED: [&str; 7] = [
    "169.254.0.0/30",
    "169.254.1.0/30",
    "169.254.2.0/30",
    "169.254.3.0/30",
    "169.254.4.0/30",
    "169.254.5.0/30",
    "169.254.169.252/30",
];
const KEY: &str = r"^[1-9A-Za-z_.][0-9A-Za-z_.]*$";

pub fn rules() -> Rules {
    let rules = Rules::default()
        .check("local_ipv4_network_cidr", checks::ipv4_cidr)
        .check("local_ipv6_network_cidr", checks::canonical_cidr)
        .check("remote_ipv4_network_cidr", checks::ipv4_cidr)
        .check("remote_ipv6_network_cidr", checks::canonical_cidr)
        .rule(check_transport);
    TUNNELS.into_iter().fold(rules, with_tunnel)
}

fn with_tunnel(rules: Rules, tunnel: &str) -> Rules {
    let at = |name: &str| format!("{tunnel}_{name}");
    let rules =
        rules.check(&at("inside_cidr"), inside_ipv4).check(&at("inside_ipv6_cidr"), inside_ipv6).check(
            &at("preshared_key"),
            checks::matches(KEY, "hold only letters, digits, . and _, and not start with 0"),
        );
    DEFAULTED.into_iter().fold(rules, |rules, name| rules.unset_means(&at(name), default_of(name)))
}

fn inside_ipv4(block: &Value) -> Outcome {
    checks::canonical_cidr(block)?;
    let is_link_local =
        matches!(parse_cidr(block.text()), Some((IpAddr::V4(address), 30)) if address.is_link_local());
    must(is_link_local, "be a /30 within 169.254.0.0/16")?;
    must(!RESERVED.contains(&block.text()), "not be a block that AWS reserves")
}

fn inside_ipv6(block: &Value) -> Outcome {
    checks::canonical_cidr(block)?;
    must(block.text().starts_with("fd00:") && block.text().ends_with("/126"), "be a /126 within fd00::/16")
}

fn check_transport(draft: &mut Draft) -> Result<(), Diagnostic> {
    let lacks_transport = draft.config.get(super::TRANSPORT).is_zero();
    if draft.config.get("outside_ip_address_type").text() == "PrivateIpv4" && lacks_transport {
        return Err(checks::invalid(super::TRANSPORT, format!("PrivateIpv4 needs {}.", super::TRANSPORT)));
    }
    Ok(())
}
