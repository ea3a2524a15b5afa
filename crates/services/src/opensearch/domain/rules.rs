//! What is odd about a domain's plans.

use planner::{Draft, Rules, checks, is_set};
use tfplugin::{Diagnostic, Value};

use crate::common::policy;

pub fn rules() -> Rules {
    let is_turned_off = |old: &Value, new: &Value| old.is_true() && !new.is_true();
    let name =
        checks::matches(r"^[a-z][0-9a-z-]{2,27}$", "be 3 to 28 lower-case letters, digits and hyphens");

    policy::rules(Rules::default(), "access_policies")
        .check("domain_name", name)
        .check("auto_tune_options.maintenance_schedule.start_at", checks::rfc3339)
        .optional_block("cluster_config.zone_awareness_config")
        .optional_block("cognito_options")
        .optional_block("snapshot_options")
        .ignore_unless(
            is_set(".dedicated_master_enabled"),
            &["cluster_config.dedicated_master_count", "cluster_config.dedicated_master_type"],
        )
        .ignore_unless(
            is_set(".custom_endpoint_enabled"),
            &[
                "domain_endpoint_options.custom_endpoint",
                "domain_endpoint_options.custom_endpoint_certificate_arn",
            ],
        )
        .ignore_unless(
            is_set(".enabled_api_access"),
            &[
                "identity_center_options.identity_center_instance_arn",
                "identity_center_options.roles_key",
                "identity_center_options.subject_key",
            ],
        )
        .same_when("advanced_security_options.jwt_options.public_key", |old, new| {
            old.text().replace('\n', "") == new.text().replace('\n', "")
        })
        // AWS returns a key's ARN for its id.
        .same_when("encrypt_at_rest.kms_key_id", |old, new| old.text().contains(new.text()))
        .replace_if("advanced_security_options.enabled", is_turned_off)
        .replace_if("encrypt_at_rest.enabled", is_turned_off)
        .replace_if("node_to_node_encryption.enabled", is_turned_off)
        .replace_if("ip_address_type", |old, new| old.text() == "dualstack" && new.text() != "dualstack")
        .rule(replace_to_encrypt)
        .rule(check_jwt)
}

/// Whether the domain's version is known, and is one of `engine` before `first`.
fn is_before(draft: &Draft, engine: &str, first: [u32; 2]) -> bool {
    let version = draft.get("engine_version").text().strip_prefix(engine);
    version.is_some_and(|version| version.split('.').flat_map(str::parse::<u32>).lt(first))
}

fn check_jwt(draft: &mut Draft) -> Result<(), Diagnostic> {
    let is_too_old =
        is_before(draft, "Elasticsearch_", [u32::MAX, 0]) || is_before(draft, "OpenSearch_", [2, 11]);
    if is_too_old && draft.get("advanced_security_options.jwt_options.enabled").is_true() {
        return Err(checks::invalid("engine_version", "jwt_options needs OpenSearch 2.11 or later."));
    }
    Ok(())
}

/// Before Elasticsearch 6.7, only a new domain can be encrypted.
fn replace_to_encrypt(draft: &mut Draft) -> Result<(), Diagnostic> {
    if is_before(draft, "Elasticsearch_", [6, 7]) {
        for block in ["encrypt_at_rest", "node_to_node_encryption"] {
            if draft.changed(&format!("{block}.enabled")) {
                draft.replace(&format!("{block}.0.enabled"));
            }
        }
    }
    Ok(())
}
