//! `aws_lambda_code_signing_config`, and its data source.

use engine::{Definition, Unique, call, minutes};

pub fn define() -> Definition {
    super::definition()
        .identified_by("CodeSigningConfigArn")
        .located_by("arn")
        .unique(Unique::Not)
        .create(call("CreateCodeSigningConfig").at("CodeSigningConfig"))
        .read(call("GetCodeSigningConfig").at("CodeSigningConfig"))
        .update(call("UpdateCodeSigningConfig").sends_changed(&[
            "allowed_publishers",
            "description",
            "policies",
        ]))
        .delete(call("DeleteCodeSigningConfig").retry_on("ResourceConflictException", minutes(2)))
        .members(&[("config_id", "CodeSigningConfigId"), ("policies", "CodeSigningPolicies")])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
