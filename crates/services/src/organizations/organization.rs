//! `aws_organizations_organization`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const BRIEF: &str = "return_organization_only";
const SERVICES: &str = "aws_service_access_principals";
const POLICY_TYPES: &str = "enabled_policy_types";
const DETAILS: &[&str] =
    &["accounts", "non_master_accounts", "master_account_name", "roots", SERVICES, POLICY_TYPES];

pub fn define() -> Definition {
    let describe = || call("DescribeOrganization").at("Organization");
    let rules = Rules::default()
        .replace_if("feature_set", |old, new| old.text() == "ALL" && new.text() == "CONSOLIDATED_BILLING");
    super::definition()
        .planned_by(rules)
        .singleton(|cx| cx.created.text("Organization.Id").to_owned())
        .located_by("arn")
        .unique(Unique::refused(&[], "AlreadyInOrganizationException", describe()))
        .holds_data()
        .gone_on(&[super::NO_ORGANIZATION])
        .create(call("CreateOrganization").at("Organization"))
        .read(describe().keeping(|cx, held| cx.id().is_empty() || held["Id"] == cx.id()))
        .side_read_with(DETAILS, details)
        .update(call("EnableAllFeatures").sends(&["feature_set"]).implies(&["feature_set"]))
        .update_with(&[SERVICES], admit_services)
        .update_with(&[POLICY_TYPES], switch_policy_types)
        .delete(call("DeleteOrganization"))
        .member("id", "Id")
        .local(&[BRIEF])
}

pub fn lookup() -> Definition {
    define().as_data_source().local(&[BRIEF])
}

async fn details(cx: Context) -> Result<Value> {
    let master = cx.found.text("MasterAccountId");
    if cx.get(BRIEF).is_true() {
        return Ok(Value::Null);
    }
    let listing = match cx.call("ListAccounts", json!({})).await {
        // A member sees these only if it is a delegated administrator.
        Err(error) if error.is_denied() && cx.account() != master => return Ok(Value::Null),
        listing => listing?,
    };
    let accounts: Vec<Value> = listing.all("Accounts").into_iter().map(super::listed_account).collect();
    let (masters, others): (Vec<&Value>, Vec<&Value>) =
        accounts.iter().partition(|it| it.get("id").text() == master);
    let roots = cx.call("ListRoots", json!({})).await?;
    let services = match cx.found.text("FeatureSet") {
        "ALL" => cx.call("ListAWSServiceAccessForOrganization", json!({})).await?,
        _ => Json::Null,
    };
    Ok(Value::object([
        ("master_account_name", masters.first().map_or("", |it| it.get("name").text()).into()),
        ("non_master_accounts", others.into_iter().cloned().collect()),
        ("accounts", Value::List(accounts)),
        ("roots", roots.all("Roots").into_iter().map(listed_root).collect()),
        (
            SERVICES,
            services.all("EnabledServicePrincipals.ServicePrincipal").into_iter().map(Value::from).collect(),
        ),
        (POLICY_TYPES, enabled_types(&roots).map(Value::from).collect()),
    ]))
}

fn listed_root(root: &Json) -> Value {
    let listed = |kind: &Json| json!({"status": kind["Status"], "type": kind["Type"]});
    let types: Json = root.all("PolicyTypes").into_iter().map(listed).collect();
    json!({"arn": root["Arn"], "id": root["Id"], "name": root["Name"], "policy_types": types}).into()
}

fn enabled_types(roots: &Json) -> impl Iterator<Item = &str> {
    let types = roots.at("Roots").all("PolicyTypes").into_iter();
    types.filter(|kind| kind["Status"] == "ENABLED").map(|kind| kind.text("Type"))
}

async fn admit_services(cx: Context) -> Result<()> {
    let changes =
        [("DisableAWSServiceAccess", cx.removed(SERVICES)), ("EnableAWSServiceAccess", cx.added(SERVICES))];
    for (operation, principals) in changes {
        for principal in principals {
            cx.call(operation, json!({"ServicePrincipal": principal.text()})).await?;
        }
    }
    Ok(())
}

/// AWS takes one change of a root at a time.
async fn switch_policy_types(cx: Context) -> Result<()> {
    let root = cx.call("ListRoots", json!({})).await?.at("Roots.Id").clone();
    let disable = call("DisablePolicyType").tolerate("PolicyTypeNotEnabledException");
    let enable = call("EnablePolicyType").tolerate("PolicyTypeAlreadyEnabledException");
    let changes = [(disable, cx.removed(POLICY_TYPES), ""), (enable, cx.added(POLICY_TYPES), "ENABLED")];
    for (switch, kinds, wanted) in changes {
        for kind in kinds.into_iter().map(Value::text) {
            cx.send(&switch, json!({"RootId": root, "PolicyType": kind})).await?;
            let mut patience = cx.patience(format!("the change of {kind}"));
            while status_of(&cx, kind).await? != wanted {
                patience.pause().await?;
            }
        }
    }
    Ok(())
}

/// A type that is off is not listed.
async fn status_of(cx: &Context, kind: &str) -> Result<String> {
    let roots = cx.call("ListRoots", json!({})).await?;
    let listed = roots.all("Roots.PolicyTypes").into_iter().find(|listed| listed["Type"] == kind);
    Ok(listed.map_or("", |listed| listed.text("Status")).to_owned())
}
