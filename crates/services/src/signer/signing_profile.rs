//! `aws_signer_signing_profile`, and its data source.

use engine::{Definition, Status, Unique, call};
use planner::Rules;
use planner::checks::matches;

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", matches(r"^\w{0,64}$", "be up to 64 letters, digits and underscores"))
        .check("name_prefix", matches(r"^\w{0,38}$", "be up to 38 letters, digits and underscores"));
    super::definition()
        .planned_by(rules)
        .named_by("name", "profileName")
        .located_by("arn")
        .generated_name("name", "terraform_")
        .unique(Unique::refused(
            &["name"],
            "ValidationException: exists",
            call("GetSigningProfile").sends(&["name"]),
        ))
        // A canceled profile keeps its name for good.
        .holds_data()
        .status(Status { at: "status", gone: &["Canceled"], ..Status::default() })
        .create(call("PutSigningProfile"))
        .read(call("GetSigningProfile"))
        .delete(call("CancelSigningProfile"))
        .members(&[("version", "profileVersion"), ("version_arn", "profileVersionArn")])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
