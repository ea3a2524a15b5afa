//! What a domain's create and updates send.

use engine::{Call, Context, JsonExt};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{LOGS, ROLLBACK};
use crate::common::input::{edit_each, fill_in};

const MEMBERS: &[(&str, &str)] = &[
    ("access_policies", "AccessPolicies"),
    ("advanced_options", "AdvancedOptions"),
    ("advanced_security_options", "AdvancedSecurityOptions"),
    ("aiml_options", "AIMLOptions"),
    ("auto_tune_options", "AutoTuneOptions"),
    ("cluster_config", "ClusterConfig"),
    ("cognito_options", "CognitoOptions"),
    ("deployment_strategy_options", "DeploymentStrategyOptions"),
    ("domain_endpoint_options", "DomainEndpointOptions"),
    ("ebs_options", "EBSOptions"),
    ("encrypt_at_rest", "EncryptionAtRestOptions"),
    ("identity_center_options", "IdentityCenterOptions"),
    ("ip_address_type", "IPAddressType"),
    (LOGS, "LogPublishingOptions"),
    ("node_to_node_encryption", "NodeToNodeEncryptionOptions"),
    ("off_peak_window_options", "OffPeakWindowOptions"),
    ("snapshot_options", "SnapshotOptions"),
    ("software_update_options", "SoftwareUpdateOptions"),
    ("vpc_options", "VPCOptions"),
];
/// A structure, one of its switches, and the members that AWS refuses while that is off. None stands for all.
const SWITCHES: &[(&str, &str, &[&str])] = &[
    ("AdvancedSecurityOptions", "Enabled", &[]),
    ("ClusterConfig", "DedicatedMasterEnabled", &["DedicatedMasterCount", "DedicatedMasterType"]),
    ("ClusterConfig", "WarmEnabled", &["WarmCount", "WarmType"]),
    ("ClusterConfig", "ZoneAwarenessEnabled", &["ZoneAwarenessConfig"]),
    ("ClusterConfig.NodeOptions.NodeConfig", "Enabled", &[]),
    ("CognitoOptions", "Enabled", &[]),
    ("DomainEndpointOptions", "CustomEndpointEnabled", &["CustomEndpoint", "CustomEndpointCertificateArn"]),
    ("EBSOptions", "EBSEnabled", &[]),
    ("IdentityCenterOptions", "EnabledAPIAccess", &[]),
];

/// One call carries every block that changed, since each may start a deployment of hours.
pub fn changes() -> Call {
    let attributes: Vec<&str> = MEMBERS.iter().map(|(attribute, _)| *attribute).chain([ROLLBACK]).collect();
    crate::opensearch::configure()
        .sends_whole(attributes.leak())
        .adjust(&[], clear_removed)
        .adjust(&[], drop_inapplicable)
        .adjust(&[], keep_changes)
}

fn keep_changes(cx: &Context, input: &mut Json) {
    // New instances may need other storage.
    let is_due =
        |attribute| cx.changed(attribute) || (attribute == "ebs_options" && cx.changed("cluster_config"));
    for (_, member) in MEMBERS.iter().filter(|(attribute, _)| !is_due(*attribute)) {
        input[member] = Json::Null;
    }
    // AWS reports these at times where it refuses them.
    edit_each(input, "AdvancedOptions", &mut |options| {
        const OVERRIDE: &str = "override_main_response_version";
        if let Some(options) = options.as_object_mut() {
            options.retain(|key, value| {
                key != OVERRIDE || *value != cx.prior.get("advanced_options").get(key).text()
            });
        }
    });
    if !cx.changed("cluster_config.cold_storage_options") {
        edit_each(input, "ClusterConfig", &mut |cluster| cluster["ColdStorageOptions"] = Json::Null);
    }
}

/// What an update leaves out stays as it was.
fn clear_removed(cx: &Context, input: &mut Json) {
    for log in cx.prior.get(LOGS).items() {
        let slot = &mut input["LogPublishingOptions"][log.get("log_type").text()];
        if slot.is_null() {
            *slot = json!({"Enabled": false});
        }
    }
    fill_in(input, "", "IdentityCenterOptions", json!({}));
    fill_in(input, "", "CognitoOptions", json!({}));
    fill_in(input, "AutoTuneOptions", "MaintenanceSchedules", json!([]));
    if cx.prior.at("advanced_security_options.jwt_options").is_set() {
        fill_in(input, "AdvancedSecurityOptions", "JWTOptions", json!({"Enabled": false}));
    }
    if cx.changed("cluster_config.multi_az_with_standby_enabled") {
        fill_in(input, "ClusterConfig", "MultiAZWithStandbyEnabled", false.into());
    }
}

/// A plan keeps values that mean nothing once their switch is off.
pub fn drop_inapplicable(_: &Context, input: &mut Json) {
    for (path, switch, governed) in SWITCHES {
        edit_each(input, path, &mut |structure| {
            if structure[switch] != true
                && let Some(members) = structure.as_object_mut()
            {
                members.retain(|member, _| !governed.is_empty() && !governed.contains(&member.as_str()));
                members.insert((*switch).into(), false.into());
            }
        });
    }
    edit_each(input, "EBSOptions", &mut |volume| {
        for (member, kinds) in [("Iops", &["gp3", "io1"][..]), ("Throughput", &["gp3"])] {
            if !kinds.contains(&volume.text("VolumeType")) || volume[member] == 0 {
                volume[member] = Json::Null;
            }
        }
    });
    for member in ["Hours", "Minutes"] {
        fill_in(input, "OffPeakWindowOptions.OffPeakWindow.WindowStartTime", member, 0.into());
    }
    edit_each(input, "AdvancedSecurityOptions.JWTOptions", &mut |jwt| {
        jwt["PublicKey"] = jwt["PublicKey"].as_str().map(|key| key.replace('\n', "")).into();
    });
}

pub fn logs(options: &Value) -> Json {
    let option = |log: &Value| {
        let (group, is_enabled) = (log.get("cloudwatch_log_group_arn").text(), log.get("enabled").is_true());
        (
            log.get("log_type").text().to_owned(),
            json!({"CloudWatchLogsLogGroupArn": group, "Enabled": is_enabled}),
        )
    };
    options.items().iter().map(option).collect()
}
