//! What in a working configuration may not do what its author meant.

use tfplugin::Diagnostic;

use super::Options;
use super::endpoints::{WITH_OLD_VARIABLES, old_variables, own_variable};
use super::sign_in::WEB_IDENTITY;

pub fn about(options: &Options) -> Vec<Diagnostic> {
    let mut warnings = deprecated_variables(options);
    let mut warn = |argument: &str, summary: &str, detail: &str| {
        warnings.push(Diagnostic::warning(summary, detail).at(argument));
    };
    if options.has_lone_empty_role() {
        let detail = "Its `role_arn` is empty or not yet known, so the provider acts as the caller itself.";
        warn("assume_role", "No role is assumed", detail);
    }
    if options.argument("access_key").is_some() && options.block.get(WEB_IDENTITY).is_set() {
        warn(WEB_IDENTITY, "The web identity is not used", "`access_key` and `secret_key` outrank it.");
    }
    let name = "s3_us_east_1_regional_endpoint";
    if options.argument(name).is_some_and(|mode| !mode.eq_ignore_ascii_case("regional")) {
        let detail = "Remove the argument, or set it to \"regional\" to try the regional endpoint.";
        warn(name, "S3's global endpoint is deprecated", detail);
    }
    warnings
}

fn deprecated_variables(options: &Options) -> Vec<Diagnostic> {
    let for_services = WITH_OLD_VARIABLES
        .iter()
        .flat_map(|service| old_variables(service).map(|old| (old, own_variable(service))));
    let for_metadata = ("AWS_METADATA_URL".to_owned(), "AWS_EC2_METADATA_SERVICE_ENDPOINT".to_owned());
    let in_use = for_services.chain([for_metadata]).filter(|(old, _)| options.environment.get(old).is_some());
    in_use
        .map(|(old, new)| {
            Diagnostic::warning("Deprecated environment variable", format!("Replace {old} with {new}."))
        })
        .collect()
}
