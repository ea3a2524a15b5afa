//! The options of one tunnel. Attributes are named here without their `tunnel1_` or `tunnel2_`.

use engine::JsonExt;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const CIPHERS: &str = r#"["AES128", "AES256", "AES128-GCM-16", "AES256-GCM-16"]"#;
const HASHES: &str = r#"["SHA1", "SHA2-256", "SHA2-384", "SHA2-512"]"#;

/// The attribute, its member in a request, and AWS's default as JSON. Only sending the default clears an option.
const OPTIONS: [(&str, &str, &str); 19] = [
    ("dpd_timeout_action", "DPDTimeoutAction", r#""clear""#),
    ("dpd_timeout_seconds", "DPDTimeoutSeconds", "30"),
    ("enable_tunnel_lifecycle_control", "EnableTunnelLifecycleControl", "false"),
    ("ike_versions", "IKEVersions", r#"["ikev1", "ikev2"]"#),
    ("inside_cidr", "TunnelInsideCidr", "null"),
    ("inside_ipv6_cidr", "TunnelInsideIpv6Cidr", "null"),
    ("phase1_dh_group_numbers", "Phase1DHGroupNumbers", "[2, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]"),
    ("phase1_encryption_algorithms", "Phase1EncryptionAlgorithms", CIPHERS),
    ("phase1_integrity_algorithms", "Phase1IntegrityAlgorithms", HASHES),
    ("phase1_lifetime_seconds", "Phase1LifetimeSeconds", "28800"),
    ("phase2_dh_group_numbers", "Phase2DHGroupNumbers", "[2, 5, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]"),
    ("phase2_encryption_algorithms", "Phase2EncryptionAlgorithms", CIPHERS),
    ("phase2_integrity_algorithms", "Phase2IntegrityAlgorithms", HASHES),
    ("phase2_lifetime_seconds", "Phase2LifetimeSeconds", "3600"),
    ("preshared_key", "PreSharedKey", "null"),
    ("rekey_fuzz_percentage", "RekeyFuzzPercentage", "100"),
    ("rekey_margin_time_seconds", "RekeyMarginTimeSeconds", "270"),
    ("replay_window_size", "ReplayWindowSize", "1024"),
    ("startup_action", "StartupAction", r#""add""#),
];
const LOGGING: &str = "log_options";
/// For each log: whether it is on, where it goes, and its format.
const LOGS: [[(&str, &str); 3]; 2] = [
    [
        ("log_enabled", "LogEnabled"),
        ("log_group_arn", "LogGroupArn"),
        ("log_output_format", "LogOutputFormat"),
    ],
    [
        ("bgp_log_enabled", "BgpLogEnabled"),
        ("bgp_log_group_arn", "BgpLogGroupArn"),
        ("bgp_log_output_format", "BgpLogOutputFormat"),
    ],
];

pub fn arguments() -> impl Iterator<Item = &'static str> {
    OPTIONS.into_iter().map(|(name, ..)| name).chain([LOGGING])
}

pub fn default_of(argument: &str) -> Json {
    let option = OPTIONS.iter().find(|(name, ..)| *name == argument);
    option.and_then(|(.., default)| serde_json::from_str(default).ok()).unwrap_or_default()
}

/// The members for the arguments to which `value_of` gives a value. An unset one is sent as its default.
pub fn to_request<'a>(value_of: impl Fn(&str) -> Option<&'a Value>) -> Json {
    let mut request = json!({});
    for (name, member, _) in OPTIONS {
        let Some(value) = value_of(name) else { continue };
        request[member] = match if value.is_set() { value.to_json() } else { default_of(name) } {
            Json::Array(items) => items.into_iter().map(|item| json!({"Value": item})).collect(),
            single => single,
        };
    }
    if let Some(logging) =
        value_of(LOGGING).map(|logging| logging.first().get("cloudwatch_log_options").first())
    {
        let held = &mut request["LogOptions"]["CloudWatchLogOptions"];
        for [(flag, member), details @ ..] in LOGS {
            held[member] = logging.get(flag).is_true().into();
            // AWS refuses the details of a log that is off.
            for (name, member) in details
                .into_iter()
                .filter(|(name, _)| logging.get(flag).is_true() && logging.get(name).is_set())
            {
                held[member] = logging.get(name).to_json();
            }
        }
    }
    request
}

/// The value of an argument in a reply, which spells some members in another case.
pub fn from_reply(reply: &Json, argument: &str) -> Value {
    let Some((_, member, _)) = OPTIONS.iter().find(|(name, ..)| *name == argument) else {
        return logging(reply);
    };
    let mut members = reply.as_object().into_iter().flatten();
    match members.find(|(name, _)| name.eq_ignore_ascii_case(member)).map_or(&Json::Null, |(_, value)| value)
    {
        list @ Json::Array(_) => list.all("Value").into_iter().collect(),
        single => single.into(),
    }
}

fn logging(reply: &Json) -> Value {
    let block = |held: &Json| {
        let members = LOGS.as_flattened().iter().map(|(name, member)| (*name, held[member].clone()));
        json!({"cloudwatch_log_options": [members.collect::<Json>()]})
    };
    reply.all("LogOptions.CloudWatchLogOptions").into_iter().map(block).collect()
}
