//! The access, lifecycle and security policies of OpenSearch Serverless, and their data sources.

use engine::{Call, Definition, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use crate::common::json;

const KEY: &[&str] = &["name", "type"];

pub fn access() -> Definition {
    let read = || call("GetAccessPolicy").at("accessPolicyDetail");
    policy(["CreateAccessPolicy", "UpdateAccessPolicy", "DeleteAccessPolicy"], read)
}

pub fn access_lookup() -> Definition {
    access().as_data_source()
}

pub fn lifecycle() -> Definition {
    let read = || {
        super::batch_get("BatchGetLifecyclePolicy", "lifecyclePolicyDetails", "lifecyclePolicyErrorDetails")
            .adjust(KEY, |cx, input| {
                input["identifiers"] = json!([{"name": cx.text("name"), "type": cx.text("type")}])
            })
    };
    policy(["CreateLifecyclePolicy", "UpdateLifecyclePolicy", "DeleteLifecyclePolicy"], read)
}

pub fn lifecycle_lookup() -> Definition {
    lifecycle().as_data_source().with(super::with_times)
}

pub fn security() -> Definition {
    let read = || call("GetSecurityPolicy").at("securityPolicyDetail");
    policy(["CreateSecurityPolicy", "UpdateSecurityPolicy", "DeleteSecurityPolicy"], read)
}

pub fn security_lookup() -> Definition {
    let name = checks::matches(
        r"^[a-z][0-9a-z-]+$",
        "be a lower-case letter, then such letters, digits and hyphens",
    );
    security().as_data_source().planned_by(Rules::default().check("name", name)).with(super::with_times)
}

fn policy([create, update, delete]: [&'static str; 3], read: fn() -> Call) -> Definition {
    // AWS takes an update only from someone who has seen the latest version.
    let update = call(update)
        .sends_changed(&["description", "policy"])
        .adjust(&[], |cx, input| input["policyVersion"] = cx.prior.get("policy_version").to_json());
    super::definition()
        .planned_by(Rules::default().same_when("policy", json::same).replaced_by(&["type"]))
        .keyed_by(KEY, ids::joined(&["name"], ""), ids::split(KEY, "/"))
        .unlocated()
        .unique(Unique::refused(KEY, super::EXISTS, read()))
        .holds_no_data()
        .create(call(create))
        .read(read())
        .update(update)
        .delete(call(delete))
        .convert("policy", Value::to_json, |document| document.to_string().into())
}
