//! `aws_eks_addon`, its data source, and the data source `aws_eks_addon_version`.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call, ids, minutes};
use futures::future::try_join_all;
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::updates::awaited;

const KEY: &[&str] = &["addon_name", "cluster_name"];
const ID: &[&str] = &["cluster_name", "addon_name"];
const IDENTITIES: &str = "pod_identity_association";
const VERSION: &str = concat!(
    r"^v(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)",
    r"(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$",
);

pub fn define() -> Definition {
    let describe = || call("DescribeAddon").at("addon");
    let create = call("CreateAddon")
        .adjust(&[], |cx, input| input["resolveConflicts"] = cx.get("resolve_conflicts_on_create").to_json())
        .retry_on("InvalidParameterException: CREATE_FAILED", minutes(2));
    // An update that leaves the role out falls back on the node's.
    let update = awaited("UpdateAddon")
        .sends_changed(&["addon_version", "configuration_values", IDENTITIES, "service_account_role_arn"])
        .along_with(&["service_account_role_arn"])
        .adjust(&[], |cx, input| input["resolveConflicts"] = cx.get("resolve_conflicts_on_update").to_json());
    let delete =
        call("DeleteAddon").adjust(&[], |cx, input| input["preserve"] = cx.get("preserve").is_true().into());
    let rules = names()
        .check("addon_version", checks::matches(VERSION, "be a version, such as v1.2.3-eksbuild.1"))
        .check("namespace_config.namespace", checks::not_zero);
    Definition::new(super::service())
        .planned_by(rules)
        .keyed_by(KEY, ids::joined(ID, ":"), ids::split(ID, ":"))
        .located_by("arn")
        .unique(Unique::refused(KEY, "ResourceInUseException: already exists", describe()))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .status(super::STATUS)
        .create(create)
        .read(describe())
        .side_read_with(&[IDENTITIES], pod_identities)
        .update(update)
        .delete(delete.then_wait())
        .member("arn", "addonArn")
        .local(&["preserve", "resolve_conflicts_on_create", "resolve_conflicts_on_update"])
}

pub fn lookup() -> Definition {
    define().as_data_source().planned_by(names())
}

pub fn version() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("addon_name", checks::not_zero))
        .search(call("DescribeAddonVersions").at("addons.addonVersions"))
        .narrow(latest_or_default)
        .member("version", "addonVersion")
        .derive("id", |cx| cx.get("addon_name").clone())
        .derive("most_recent", |cx| cx.get("most_recent").is_true().into())
        .local(&["most_recent"])
}

fn names() -> Rules {
    Rules::default().check("cluster_name", super::cluster_name()).check("addon_name", checks::not_zero)
}

/// AWS lists the newest first.
fn latest_or_default(cx: &Context, versions: Vec<Json>) -> Result<Vec<Json>> {
    let is_default =
        |version: &Json| version.all("compatibilities.defaultVersion").contains(&&Json::Bool(true));
    Ok(versions.into_iter().filter(|it| cx.get("most_recent").is_true() || is_default(it)).take(1).collect())
}

/// The add-on lists only their ARNs.
async fn pod_identities(cx: Context) -> Result<Value> {
    let describe = call("DescribePodIdentityAssociation").tolerate("ResourceNotFoundException");
    let read = async |arn: &Json| {
        let id = arn.text("").rsplit('/').next();
        let reply =
            cx.send(&describe, json!({"clusterName": cx.text("cluster_name"), "associationId": id})).await?;
        let held = |it: &Json| json!({"role_arn": it["roleArn"], "service_account": it["serviceAccount"]});
        Ok::<_, Error>(reply.get("association").map(held))
    };
    let mut reads = Vec::new();
    for arn in cx.found.all("podIdentityAssociations") {
        reads.push(read(arn));
    }
    Ok(Value::object([(IDENTITIES, try_join_all(reads).await?.into_iter().flatten().collect())]))
}
