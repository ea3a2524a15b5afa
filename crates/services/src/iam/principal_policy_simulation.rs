//! The data source `aws_iam_principal_policy_simulation`.

use engine::{Context, Definition, JsonExt, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn define() -> Definition {
    let account = checks::account_id;
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("resource_owner_account_id", account))
        .search(call("SimulatePrincipalPolicy").with("MaxItems", 1000).via(&[], simulate))
        .member("additional_policies_json", "PolicyInputList")
        .member("permissions_boundary_policies_json", "PermissionsBoundaryPolicyInputList")
        .member("resource_owner_account_id", "ResourceOwner")
        .member("resource_policy_json", "ResourcePolicy")
        .member("context", "ContextEntries")
        .members_in("context", CONTEXT)
        .derive("id", |_| "-".into())
        .derive("results", |cx| cx.found.all("EvaluationResults").into_iter().map(result).collect())
        .derive("all_allowed", all_allowed)
}

const CONTEXT: &[(&str, &str)] =
    &[("key", "ContextKeyName"), ("type", "ContextKeyType"), ("values", "ContextKeyValues")];

/// Its name does not mark it as a read, whose pages would be followed anyway.
async fn simulate(cx: Context, mut input: Json) -> engine::Result<Json> {
    let mut results = Vec::new();
    loop {
        let page = cx.call("SimulatePrincipalPolicy", input.clone()).await?;
        results.extend(page.all("EvaluationResults").into_iter().cloned());
        if page["IsTruncated"] != true || page["Marker"] == input["Marker"] {
            return Ok(json!({"EvaluationResults": results}));
        }
        input["Marker"] = page["Marker"].clone();
    }
}

fn result(result: &Json) -> Json {
    let source = |statement: &Json| {
        json!({
            "source_policy_id": statement["SourcePolicyId"],
            "source_policy_type": statement["SourcePolicyType"],
        })
    };
    json!({
        "action_name": result["EvalActionName"],
        "allowed": result["EvalDecision"] == "allowed",
        "decision": result["EvalDecision"],
        "decision_details": result["EvalDecisionDetails"],
        "matched_statements": result.all("MatchedStatements").into_iter().map(source).collect::<Json>(),
        "missing_context_keys": result["MissingContextValues"],
        "resource_arn": result["EvalResourceName"],
    })
}

/// With no results, nothing has been shown to be allowed.
fn all_allowed(cx: &Context) -> Value {
    let results = cx.found.all("EvaluationResults");
    (!results.is_empty() && results.iter().all(|result| result["EvalDecision"] == "allowed")).into()
}
