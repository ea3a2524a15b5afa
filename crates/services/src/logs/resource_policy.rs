//! `aws_cloudwatch_log_resource_policy`: the account's by a name, or one resource's by its ARN.

use engine::{Call, Context, Definition, Result, Unique, call};
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::{json, policy};

const KEY: &[&str] = &["policy_name", "resource_arn"];

pub fn define() -> Definition {
    let describe = call("DescribeResourcePolicies").at("resourcePolicies").adjust(&["id"], add_scope);
    let rules = policy::rules(Rules::default(), "policy_document");
    super::definition()
        .planned_by(rules)
        .keyed_by(&["id"], id, parse_id)
        .located_by("resource_arn")
        .unique(Unique::Upsert(KEY))
        .put(|| at_revision("PutResourcePolicy"))
        .read(describe.along_with(KEY))
        .picked_by(KEY)
        .delete(at_revision("DeleteResourcePolicy").along_with(KEY))
        .with(|policy| json::document(policy, "policy_document"))
}

/// A resource's policy changes only at the revision that was last read.
fn at_revision(operation: &'static str) -> Call {
    call(operation).adjust(&["id"], |cx, input| {
        let revision = cx.prior.get("revision_id");
        if cx.get("resource_arn").is_set() && revision.is_set() {
            input["expectedRevisionId"] = revision.to_json();
        }
    })
}

fn add_scope(cx: &Context, input: &mut Json) {
    if cx.get("resource_arn").is_set() {
        input["policyScope"] = "RESOURCE".into();
    }
}

fn id(policy: &Value) -> String {
    KEY.iter()
        .map(|attribute| policy.get(attribute).text())
        .find(|it| !it.is_empty())
        .unwrap_or_default()
        .into()
}

fn parse_id(id: &str) -> Result<Value> {
    Ok(Value::object([(if id.starts_with("arn:") { "resource_arn" } else { "policy_name" }, id.into())]))
}
