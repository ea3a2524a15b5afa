//! `aws_api_gateway_rest_api_policy`, and the form in which AWS returns this service's policies.

use engine::{Call, Context, Definition, JsonExt, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use crate::common::{json, policy};

pub fn define() -> Definition {
    let clear = json!([{"op": "replace", "path": "/policy", "value": ""}]);
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .named_by("rest_api_id", "restApiId")
        .unlocated()
        .unique(Unique::Upsert(&["rest_api_id"]))
        .gone_without("policy")
        .put(write)
        .read(call("GetRestApi"))
        .delete(call("UpdateRestApi").with("patchOperations", clear))
        .derive("policy", read)
}

fn write() -> Call {
    call("UpdateRestApi").adjust(&["policy"], |cx, input| {
        input["patchOperations"] = json!([{"op": "replace", "path": "/policy", "value": cx.text("policy")}]);
    })
}

/// AWS spells out the API's own ARN where a policy has the short form, which is no change.
pub fn read(cx: &Context) -> Value {
    let held = json::normalise(&unescaped(cx.found.text("policy")).into());
    let own = cx.arn("execute-api", cx.account(), &format!("{}/", cx.id()));
    let stored = cx.prior.get("policy");
    let in_full = stored.text().replace("\"execute-api:/", &format!("\"{own}"));
    if stored.is_set() && policy::same(&in_full.into(), &held) { stored.clone() } else { held }
}

/// AWS returns a policy as the inside of a JSON string.
pub fn unescaped(policy: &str) -> String {
    serde_json::from_str(&format!("\"{policy}\"")).unwrap_or_else(|_| policy.to_owned())
}
