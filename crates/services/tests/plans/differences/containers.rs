//! Deliberate differences in the rules of the types for containers, file systems, builds and search.

use tfplugin::Value;

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] = &[
    ("access policy in another case", access_policy_in_another_case),
    ("blank stored document or ARN", blank_stored_document_or_arn),
    ("cluster by name or by ARN", cluster_by_name_or_arn),
    ("revision of a job definition", revision_of_job_definition),
    ("encrypted under an unknown version", encrypted_under_unknown_version),
];

/// The peer reads a policy's keys in any letter case. AWS does not, so we send the change and let it say so.
fn access_policy_in_another_case(it: &Evidence) -> bool {
    let spells_it_so =
        |policy: &Value| ["statement", "STATEMENT"].iter().any(|key| policy.text().contains(key));
    let path = if it.subject.family == "aws_efs_file_system_policy" { "policy" } else { "access_policies" };
    it.is_plan_of(path) && [&it.mismatch.ours, &it.mismatch.theirs].into_iter().any(spells_it_so)
}

/// The peer cannot plan from a state that holds `""` for one of these.
fn blank_stored_document_or_arn(it: &Evidence) -> bool {
    let family = &it.subject.family;
    (family == "aws_batch_job_queue" || family.starts_with("aws_opensearchserverless_"))
        && it.only_peer_fails()
        && ["created_date", "policy", "scheduling_policy_arn"]
            .iter()
            .any(|name| *it.case.prior.get(name) == Value::from(""))
}

/// The peer replaces a service whose cluster is spelled the other way, as it is after an import. We keep it.
fn cluster_by_name_or_arn(it: &Evidence) -> bool {
    let (old, new) = (it.case.prior.get("cluster").text(), it.case.config.get("cluster").text());
    it.subject.family == "aws_ecs_service"
        && it.is_plan_of("cluster")
        && (old.ends_with(&format!("/{new}")) || new.ends_with(&format!("/{old}")))
}

/// Every change registers a revision with a new ARN. For some changes the peer plans the old one.
fn revision_of_job_definition(it: &Evidence) -> bool {
    it.subject.family == "aws_batch_job_definition"
        && (it.is_plan_of("arn") || it.is_plan_of("revision"))
        && it.mismatch.ours.is_unknown()
}

/// To encrypt a domain whose version it cannot read, the peer replaces it. We keep the data, and let AWS judge.
fn encrypted_under_unknown_version(it: &Evidence) -> bool {
    let version = it.ours.state.get("engine_version").text();
    it.subject.family == "aws_opensearch_domain"
        && ["encrypt_at_rest.enabled", "node_to_node_encryption.enabled"]
            .iter()
            .any(|path| it.is_plan_of(path))
        && !["OpenSearch_", "Elasticsearch_"].iter().any(|engine| version.starts_with(engine))
}
