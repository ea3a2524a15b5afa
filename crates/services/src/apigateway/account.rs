//! `aws_api_gateway_account`.

use engine::{Call, Definition, call};
use planner::{Rules, checks};
use serde_json::json;

const ROLE: &str = "cloudwatch_role_arn";

pub fn define() -> Definition {
    super::definition()
        .planned_by(Rules::default().check(ROLE, checks::empty_or(checks::arn)))
        .singleton(|cx| cx.account().into())
        .unlocated()
        .put(set_role)
        .read(call("GetAccount"))
        .delete(
            call("UpdateAccount")
                .with("patchOperations", json!([{"op": "replace", "path": "/cloudwatchRoleArn"}])),
        )
        .derive(ROLE, |cx| cx.text(ROLE).into())
}

fn set_role() -> Call {
    call("UpdateAccount").adjust(&[ROLE], |cx, input| {
        input["patchOperations"] =
            json!([{"op": "replace", "path": "/cloudwatchRoleArn", "value": cx.text(ROLE)}]);
    })
}
