//! Deliberate differences in the rules of one type.

use tfplugin::Value;

use super::{Difference, Evidence};
use crate::answer::Aspect;

pub const DIFFERENCES: &[Difference] = &[
    ("lookup in AWS", lookup_in_aws),
    ("value that becomes secret", value_that_becomes_secret),
    ("empty parameter", empty_parameter),
    ("Auto Mode in part", auto_mode_in_part),
    ("policy in lower case", policy_in_lower_case),
    ("half an inline policy", half_an_inline_policy),
    ("names of an imported certificate", names_of_an_imported_certificate),
    ("hidden change", hidden_change),
    ("empty script", empty_script),
    ("digest as script", digest_as_script),
    ("snapshot from the image", snapshot_from_the_image),
    ("instance store", instance_store),
    ("subnet on outpost", subnet_on_outpost),
    ("both views of subnets", both_views_of_subnets),
    ("protocol in lower case", protocol_in_lower_case),
    ("change to TCP health check", change_to_tcp_health_check),
    ("zones that AWS added", zones_that_aws_added),
    ("group in upper case", group_in_upper_case),
    ("first storage mode", first_storage_mode),
    ("scaling to zero", scaling_to_zero),
    ("misspelt version", misspelt_version),
    ("new queue key", new_queue_key),
];

/// The peer asks AWS whether another version of a launch template replaces the instance. Our engine
/// does that.
fn lookup_in_aws(it: &Evidence) -> bool {
    let version = "launch_template.version";
    it.only_peer_fails() && !it.case.prior.is_null() && it.case.prior.at(version) != it.ours.state.at(version)
}

/// The peer's rules for an instance act on an argument that its plan ignores: a script that is only spelt
/// otherwise, or `""` for a computed value. It then restarts or replaces the instance in every plan.
fn hidden_change(it: &Evidence) -> bool {
    let is_hidden = |name: &str| {
        let (prior, configured) = (it.case.prior.get(name), it.case.config.get(name));
        let is_edited = configured != prior && !(configured.is_zero() && prior.is_zero());
        let is_left_to_aws = configured.is_null() && name != "user_data";
        is_edited && !is_left_to_aws && it.ours.state.get(name) == prior
    };
    let is_replacement =
        it.is_plan_of("user_data") && it.case.config.get("user_data_replace_on_change").is_true();
    let is_effect = is_replacement || it.is_plan_of("public_dns") || it.is_plan_of("public_ip");
    is_effect && ["instance_type", "user_data", "user_data_base64"].into_iter().any(is_hidden)
}

/// The peer warns that an empty `user_data` is Base64, and does not warn of one that it refuses.
fn empty_script(it: &Evidence) -> bool {
    let is_moot = it.case.config.get("user_data").is_zero() || it.theirs.errors.contains("user_data");
    it.mismatch.aspect == Aspect::Warning && it.mismatch.path == "user_data" && is_moot
}

/// The peer takes a configured script that is the SHA-1 digest of nothing for no script.
fn digest_as_script(it: &Evidence) -> bool {
    let is_effect = ["user_data", "public_dns", "public_ip"].into_iter().any(|path| it.is_plan_of(path));
    is_effect && it.case.config.get("user_data").text() == planner::encodings::sha1_hex(b"")
}

/// The peer replaces an instance in every plan if AWS reports a snapshot for a volume whose
/// configuration names none.
fn snapshot_from_the_image(it: &Evidence) -> bool {
    let volumes = |instance: &Value| instance.get("ebs_block_device").items().to_vec();
    let is_unnamed = |old: &Value| {
        let leaves_out = |new: &Value| {
            new.get("device_name") == old.get("device_name") && new.get("snapshot_id").is_null()
        };
        old.get("snapshot_id").is_set() && volumes(&it.case.config).iter().any(leaves_out)
    };
    it.is_plan_of("ebs_block_device") && volumes(&it.case.prior).iter().any(is_unnamed)
}

/// The peer plans an edit of an instance store volume in place, and then does nothing. Only a new
/// instance can have it.
fn instance_store(it: &Evidence) -> bool {
    it.mismatch.aspect == Aspect::Replace
        && it.mismatch.path == "ephemeral_block_device"
        && it.mismatch.ours.is_true()
}

/// The peer takes a subnet's `outpost_id` for a change of the mapping, in every plan.
fn subnet_on_outpost(it: &Evidence) -> bool {
    let is_on_outpost =
        it.case.prior.get("subnet_mapping").items().iter().any(|each| each.get("outpost_id").is_set());
    is_on_outpost && (it.is_plan_of("subnets") || it.is_plan_of("subnet_mapping"))
}

/// Beside unknown `subnets`, the peer makes a configured `subnet_mapping` unknown too. We plan it
/// as configured.
fn both_views_of_subnets(it: &Evidence) -> bool {
    let config = &it.case.config;
    it.is_plan_of("subnet_mapping")
        && config.get("subnet_mapping").is_set()
        && !config.get("subnets").is_wholly_known()
}

/// The peer accepts a listener's `protocol = "https"`, and then ignores the arguments that are for HTTPS.
fn protocol_in_lower_case(it: &Evidence) -> bool {
    let protocol = it.case.config.get("protocol").text();
    protocol != protocol.to_uppercase() && it.agrees_if(|config| config.insert("protocol", "UDP"))
}

/// The peer refuses to change a health check to TCP, for a path or matcher that only the state holds.
fn change_to_tcp_health_check(it: &Evidence) -> bool {
    let is_inherited = |path| it.case.prior.at(path).is_set() && it.case.config.at(path).is_zero();
    let is_tcp = it.case.config.at("health_check.protocol").text().eq_ignore_ascii_case("TCP");
    it.only_peer_fails()
        && is_tcp
        && ["health_check.matcher", "health_check.path"].into_iter().any(is_inherited)
}

/// The peer replaces a database cluster in every plan if it names fewer than the three zones that AWS gives it.
fn zones_that_aws_added(it: &Evidence) -> bool {
    let held = it.case.prior.get("availability_zones").items();
    let is_kept = it.case.config.get("availability_zones").items().iter().all(|zone| held.contains(zone));
    it.is_plan_of("availability_zones") && held.len() == 3 && is_kept
}

/// RDS stores the names of groups in lower case, which the peer takes for a change in every plan.
fn group_in_upper_case(it: &Evidence) -> bool {
    let is_respelt = |path: &str| {
        it.is_plan_of(path)
            && it.case.prior.get(path).text().eq_ignore_ascii_case(it.case.config.get(path).text())
    };
    ["db_cluster_parameter_group_name", "db_subnet_group_name", "parameter_group_name"]
        .into_iter()
        .any(is_respelt)
}

/// The peer replaces a Kafka cluster to give it local storage, even if its storage was never tiered.
fn first_storage_mode(it: &Evidence) -> bool {
    it.mismatch.aspect == Aspect::Replace
        && it.mismatch.path == "storage_mode"
        && it.case.prior.get("storage_mode").is_zero()
}

/// When a parameter's value moves to `value`, the peer keeps `insecure_value`, and then reads the secret into it.
fn value_that_becomes_secret(it: &Evidence) -> bool {
    it.is_plan_of("insecure_value") && it.mismatch.ours.is_unknown() && it.case.config.get("value").is_set()
}

/// A parameter's value of `""` keeps the prior one, and the peer still plans the effects of a change.
fn empty_parameter(it: &Evidence) -> bool {
    let is_empty = |name| *it.case.config.get(name) == Value::from("");
    let is_effect = ["insecure_value", "value", "version"].into_iter().any(|path| it.is_plan_of(path));
    is_effect && it.mismatch.theirs.is_unknown() && ["insecure_value", "value"].into_iter().any(is_empty)
}

/// The peer adds an unknown domain, or an imported certificate's empty one, to the alternative names as `""`.
fn names_of_an_imported_certificate(it: &Evidence) -> bool {
    let is_of_names =
        it.is_plan_of("subject_alternative_names") || it.is_plan_of("domain_validation_options");
    is_of_names && !it.case.config.get("domain_name").is_set()
}

/// The peer reads a policy's keys in any letter case. IAM does not, so we send the change and let it say so.
fn policy_in_lower_case(it: &Evidence) -> bool {
    it.mismatch.path.trim_end_matches("_document").ends_with("policy")
        && [&it.mismatch.ours, &it.mismatch.theirs]
            .iter()
            .any(|policy| policy.to_json().to_string().contains("statement"))
}

/// The peer plans `""` for a missing name or document, and we plan null. Neither can be applied.
fn half_an_inline_policy(it: &Evidence) -> bool {
    let lacks_it = |block: &Value| block.get("policy").is_null() || block.get("name").is_zero();
    it.is_plan_of("inline_policy") && it.case.config.get("inline_policy").items().iter().any(lacks_it)
}

/// The peer refuses to plan a cluster that already has Auto Mode in part. We refuse only a change that leaves it so.
fn auto_mode_in_part(it: &Evidence) -> bool {
    let switches = [
        "compute_config",
        "kubernetes_network_config.elastic_load_balancing",
        "storage_config.block_storage",
    ];
    let on = switches.iter().filter(|switch| it.case.prior.at(switch).at("enabled").is_true()).count();
    it.mismatch.aspect == Aspect::PlanFails && (1..switches.len()).contains(&on)
}

/// The peer hides the change of a database cluster's capacity from 1 to 0, as if the block had been removed.
fn scaling_to_zero(it: &Evidence) -> bool {
    let is_scaling =
        it.mismatch.path.contains("scaling_configuration.") && it.mismatch.aspect == Aspect::State;
    is_scaling && it.mismatch.theirs.int() == 1 && it.mismatch.ours.is_zero()
}

/// The peer takes a Kafka version with a hyphen for an earlier one, and deletes the cluster before AWS refuses it.
fn misspelt_version(it: &Evidence) -> bool {
    it.is_plan_of("kafka_version") && it.case.config.get("kafka_version").text().contains('-')
}

/// The peer hides the reuse period that comes with a queue's key, if that swaps with SQS's own.
fn new_queue_key(it: &Evidence) -> bool {
    let key = it.case.config.get("kms_master_key_id");
    let has_key = !key.is_zero() || it.case.prior.get("kms_master_key_id").is_set();
    let has_own =
        [&it.case.prior, &it.case.config].iter().any(|it| it.get("sqs_managed_sse_enabled").is_true());
    it.is_plan_of("kms_data_key_reuse_period_seconds") && has_key && has_own
}
