//! `aws_iam_policy`: a managed policy, whose document lies in the default one of its versions.

use std::time::Duration;

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::policy;

const MOST_VERSIONS: usize = 5;
const DELAY: &str = "delay_after_policy_creation_in_ms";

pub fn define() -> Definition {
    let rules = policy::rules(Rules::default(), "policy").check("policy", policy::check).check("path", path);
    let lookup = call("GetPolicy").at("Policy").via(&["name", "path"], |cx, _| async move {
        let resource = format!("policy{}{}", cx.text("path"), cx.text("name"));
        super::get_by_arn(&cx, "GetPolicy", "PolicyArn", &resource).await
    });
    Definition::new(super::service(Some(("TagPolicy", "UntagPolicy"))))
        .planned_by(super::check_names(rules, &["name", "name_prefix"]))
        .identified_by("Arn")
        // One of AWS's own can be imported.
        .located_by_shared("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", lookup))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreatePolicy").at("Policy").member("policy", "PolicyDocument"))
        .read(call("GetPolicy").at("Policy"))
        .listed_by(call("ListPolicies").at("Policies").with("Scope", "Local"))
        .side_read_with(&["policy"], read_document)
        .update_with(&["policy"], add_version)
        .before_delete(|cx| async move { delete_oldest_versions(&cx, 1).await })
        .delete(call("DeletePolicy").retry_on("DeleteConflict", minutes(2)))
        .blockers(holders)
        .local(&[DELAY])
        .member("id", "PolicyArn")
        .member("name", "PolicyName")
}

pub fn lookup() -> Definition {
    let get = call("GetPolicy").at("Policy").via(&["arn", "name", "path_prefix"], get_by_arn_or_name);
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("path_prefix", path))
        .search(get)
        .member("id", "Arn")
        .member("name", "PolicyName")
        .side_read_with(&["policy"], read_document)
}

/// A policy that was just made may be missing for a while. The listing leaves out descriptions and tags.
async fn get_by_arn_or_name(cx: Context, _: Json) -> Result<Json> {
    let get = call("GetPolicy").retry_on("NoSuchEntity", minutes(2));
    if cx.get("arn").is_set() {
        return cx.send(&get, json!({"PolicyArn": cx.text("arn")})).await;
    }
    let mut patience = cx.patience_for(minutes(2), "a policy to match");
    loop {
        let listed = cx.call("ListPolicies", json!({"PathPrefix": cx.get("path_prefix").to_json()})).await?;
        let mut policies = listed.all("Policies");
        policies.retain(|policy| cx.text("name").is_empty() || policy["PolicyName"] == cx.text("name"));
        match policies[..] {
            [] => patience.pause().await?,
            [policy] => return cx.send(&get, json!({"PolicyArn": policy["Arn"]})).await,
            _ => return Ok(json!({"Policy": policies})),
        }
    }
}

async fn read_document(cx: Context) -> Result<Value> {
    let Some(version) = cx.found.get("DefaultVersionId") else { return Ok(Value::Null) };
    let input = json!({"PolicyArn": cx.found["Arn"], "VersionId": version});
    let reply = cx.call("GetPolicyVersion", input).await?;
    Ok(Value::object([("policy", super::decode_policy(reply.at("PolicyVersion.Document")))]))
}

/// With a delay, the new version has time to spread before it takes effect.
async fn add_version(cx: Context) -> Result<()> {
    delete_oldest_versions(&cx, MOST_VERSIONS - 1).await?;
    let delay = Duration::from_millis(cx.get(DELAY).int().try_into().unwrap_or_default());
    let input =
        json!({"PolicyArn": cx.id(), "PolicyDocument": cx.text("policy"), "SetAsDefault": delay.is_zero()});
    if delay.is_zero() {
        return cx.send(&call("CreatePolicyVersion").repeat_gives("LimitExceeded"), input).await.map(drop);
    }
    let made = cx.call("CreatePolicyVersion", input).await?;
    let mut patience = cx.patience_for(delay, "the new version to spread");
    while !patience.is_spent() {
        patience.pause().await?;
    }
    let input = json!({"PolicyArn": cx.id(), "VersionId": made.at("PolicyVersion.VersionId")});
    cx.call("SetDefaultPolicyVersion", input).await.map(drop)
}

/// Leaves at most `kept` versions, the default among them.
async fn delete_oldest_versions(cx: &Context, kept: usize) -> Result<()> {
    let reply = cx.run(&call("ListPolicyVersions")).await?;
    let mut versions = reply.all("Versions");
    let excess = versions.len().saturating_sub(kept);
    versions.retain(|version| version["IsDefaultVersion"] != true);
    // They are numbered v1, v2 and so on.
    versions.sort_by_key(|version| (version.text("VersionId").len(), version.text("VersionId")));
    for version in versions.into_iter().take(excess) {
        let input = json!({"PolicyArn": cx.id(), "VersionId": version["VersionId"]});
        super::remove(cx, "DeletePolicyVersion", input).await?;
    }
    Ok(())
}

async fn holders(cx: Context) -> Result<Vec<String>> {
    let reply = cx.run(&call("ListEntitiesForPolicy")).await?;
    let places = ["PolicyRoles.RoleName", "PolicyUsers.UserName", "PolicyGroups.GroupName"];
    Ok(places.iter().flat_map(|at| reply.all(at)).map(|name| name.text("").to_owned()).collect())
}

fn path(path: &Value) -> checks::Outcome {
    checks::length(1..=512)(path)?;
    let pattern = r"^(/[\w.,+@=-]+)*/$";
    checks::matches(pattern, "start and end with a slash, around letters, digits and _+=,.@-")(path)
}
