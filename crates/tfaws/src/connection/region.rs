//! Finds the provider's region.

use aws_client::credentials::InstanceMetadata;
use aws_client::partition_of;
use tfplugin::Diagnostic;

use super::Options;

/// `metadata` is given only if the credentials come from it.
pub async fn resolve(
    options: &Options<'_>,
    metadata: Option<&InstanceMetadata>,
) -> Result<String, Diagnostic> {
    let region = match (options.setting("region", &["AWS_REGION", "AWS_DEFAULT_REGION"]), metadata) {
        (Some(region), _) => Some(region.to_owned()),
        (None, Some(metadata)) => metadata.region().await,
        (None, None) => None,
    };
    let region = region.ok_or_else(|| {
        Diagnostic::error(
            "No AWS region",
            "Set `region` in the provider block, set AWS_REGION, or give your AWS profile a region.",
        )
    })?;
    if options.is_on("skip_region_validation") || partition_of(&region).regions().any(|known| known == region)
    {
        return Ok(region);
    }
    let detail = format!(
        "{region:?} is not a region that tfaws knows. If it is new, or is not AWS's, set \
         `skip_region_validation = true` in the provider block."
    );
    Err(Diagnostic::error("Invalid AWS region", detail).at("region"))
}
