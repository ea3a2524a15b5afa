//! `aws_rolesanywhere_profile`.

use engine::{Definition, call};
use planner::Rules;
use serde_json::json;

use super::Switch;
use crate::common::{input, policy};

const SETTINGS: &[&str] = &[
    "accept_role_session_name",
    "duration_seconds",
    "managed_policy_arns",
    "name",
    "role_arns",
    "session_policy",
];

pub fn define() -> Definition {
    let create = call("CreateProfile").at("profile");
    super::definition(Switch { on: "EnableProfile", off: "DisableProfile" })
        .planned_by(Rules::default().same_when("session_policy", policy::same))
        .identified_by("profileId")
        .create(create.adjust(&[], |_, profile| input::fill_in(profile, "", "roleArns", json!([]))))
        .read(call("GetProfile").at("profile"))
        .unchangeable(&["require_instance_properties"])
        .update(call("UpdateProfile").sends_changed(SETTINGS))
        .delete(call("DeleteProfile"))
}
