//! The ephemeral `aws_ssm_parameter`.

use engine::{Definition, call};
use planner::Rules;

pub fn define() -> Definition {
    // A parameter that another account shares has no name but its ARN.
    let get = call("GetParameter").at("Parameter").sends(&["arn", "with_decryption"]);
    Definition::new(super::service("Parameter"))
        .planned_by(Rules::default().defaults_to("with_decryption", true))
        .search(get.member("arn", "Name"))
        .unreadable(&["arn", "with_decryption"])
}
