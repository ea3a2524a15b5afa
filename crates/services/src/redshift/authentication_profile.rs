//! `aws_redshift_authentication_profile`.

use engine::{Definition, Unique, call};
use planner::Rules;

use crate::common::json;

const NAME: &[&str] = &["authentication_profile_name"];
const CONTENT: &str = "authentication_profile_content";

pub fn define() -> Definition {
    let describe = || call("DescribeAuthenticationProfiles").at("AuthenticationProfiles");
    Definition::new(super::service())
        .planned_by(json::rules(Rules::default(), CONTENT))
        .named_by("authentication_profile_name", "AuthenticationProfileName")
        .unlocated()
        .unique(Unique::refused(NAME, "AuthenticationProfileAlreadyExistsFault", describe().sends(NAME)))
        .holds_no_data()
        .gone_on(&["AuthenticationProfileNotFoundFault"])
        .create(call("CreateAuthenticationProfile"))
        .read(describe())
        .update(call("ModifyAuthenticationProfile").sends(&[CONTENT]))
        .delete(call("DeleteAuthenticationProfile"))
}
