//! Deliberate differences in the rules of the types for containers, file systems, builds and search.

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] = &[
    ("access policy in lower case", access_policy_in_lower_case),
    ("encrypted under an unknown version", encrypted_under_unknown_version),
];

/// The peer reads a policy's keys in any letter case. AWS does not, so we send the change and let it say so.
fn access_policy_in_lower_case(it: &Evidence) -> bool {
    let spells_it_so = |policy: &tfplugin::Value| policy.text().contains("statement");
    it.is_plan_of("access_policies") && [&it.mismatch.ours, &it.mismatch.theirs].into_iter().any(spells_it_so)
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
