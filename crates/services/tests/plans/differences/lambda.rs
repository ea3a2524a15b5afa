//! Deliberate differences in the rules of `aws_lambda_function`.

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] =
    &[("empty code argument", empty_code_argument), ("empty environment", empty_environment)];

/// An empty digest or list of architectures is left to AWS. The peer plans no new value for it, and yet expects
/// new code in every plan.
fn empty_code_argument(it: &Evidence) -> bool {
    let is_emptied = |name: &str| {
        let configured = it.case.config.get(name);
        !configured.is_null() && configured.is_zero() && it.case.prior.get(name).is_set()
    };
    (it.is_plan_of("last_modified") || is_plan_of_version(it))
        && ["architectures", "code_sha256", "source_code_hash"].into_iter().any(is_emptied)
}

/// AWS does not report an empty environment. The peer hides the block's diff, and yet expects a new version.
fn empty_environment(it: &Evidence) -> bool {
    let adds_empty_block = !it.case.config.get("environment").items().is_empty()
        && it.case.config.at("environment.variables").is_zero()
        && it.case.prior.get("environment").is_zero();
    adds_empty_block && is_plan_of_version(it)
}

fn is_plan_of_version(it: &Evidence) -> bool {
    ["qualified_arn", "qualified_invoke_arn", "version"].into_iter().any(|effect| it.is_plan_of(effect))
}
