//! `aws_rds_global_cluster`, and its data source.

use engine::{Arn, Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use planner::Rules;
use planner::checks::{length, matches};
use serde_json::{Value as Json, json};

use super::cluster::patiently;
use super::pending;

const NAME: &[&str] = &["global_cluster_identifier"];
const BUSY: &str = "InvalidGlobalClusterStateFault";
const STATUS: Status =
    Status { at: "Status", ready: &["available"], failed: &[], gone: &["deleted"], reason_at: "" };

pub fn define() -> Definition {
    let name =
        matches("^[A-Za-z](-?[0-9A-Za-z])*$", "be letters, digits and single inner hyphens, a letter first");
    let rules = Rules::default()
        .check("global_cluster_identifier", name)
        .check("global_cluster_identifier", length(1..=255))
        .ignore_case("global_cluster_identifier");
    let protection = call("ModifyGlobalCluster").sends(&["deletion_protection"]).blocked_by(BUSY).then_wait();
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("global_cluster_identifier", "GlobalClusterIdentifier")
        .located_by("arn")
        .unique(Unique::refused(NAME, "GlobalClusterAlreadyExistsFault", describe().sends(NAME)))
        .holds_data()
        .gone_on(&["GlobalClusterNotFoundFault"])
        .status(STATUS)
        .create(call("CreateGlobalCluster").adjust(&[], default_engine))
        .read(describe())
        .update(protection)
        .update_with(&["engine_version"], upgrade)
        .before_delete(release_members)
        .delete(call("DeleteGlobalCluster").retry_on(BUSY, minutes(10)).then_wait())
        .local(&["force_destroy"])
        .unchangeable(&["engine_lifecycle_support"])
        .unreadable(&["source_db_cluster_identifier"])
        .member("arn", "GlobalClusterArn")
        .derive("engine_version_actual", |cx| cx.found.text("EngineVersion").into())
        .derive("engine_version", pending::engine_version)
}

pub fn lookup() -> Definition {
    Definition::new(super::service()).search(describe()).members(&[
        ("arn", "GlobalClusterArn"),
        ("identifier", "GlobalClusterIdentifier"),
        ("members", "GlobalClusterMembers"),
        ("resource_id", "GlobalClusterResourceId"),
    ])
}

fn describe() -> Call {
    call("DescribeGlobalClusters").at("GlobalClusters")
}

/// Only to match the peer: AWS has no default.
fn default_engine(_: &Context, input: &mut Json) {
    if input["Engine"].is_null() && input["SourceDBClusterIdentifier"].is_null() {
        input["Engine"] = "aurora".into();
    }
}

/// The members' ARNs. AWS upgrades and releases the writer only after all the others.
fn writer_last(global: &Json) -> Vec<&str> {
    let mut members = global.all("GlobalClusterMembers");
    members.sort_by_key(|member| member["IsWriter"] == true);
    members.into_iter().map(|member| member.text("DBClusterArn")).collect()
}

fn in_region_of(cx: &Context, cluster: &str) -> Context {
    let mut there = cx.clone();
    if let Some(arn) = Arn::parse(cluster) {
        there.region = arn.region.into();
    }
    there
}

/// Only AWS knows which upgrades are major. For a minor one, it may ask that each member be upgraded alone.
async fn upgrade(mut cx: Context) -> Result<()> {
    cx.wait_until_ready().await?;
    let version = cx.text("engine_version");
    if pending::covers(version, cx.found.text("EngineVersion")) {
        return Ok(());
    }
    let input = json!({"GlobalClusterIdentifier": cx.id(), "EngineVersion": version, "AllowMajorVersionUpgrade": true});
    let is_by_member = match cx.send(&patiently(call("ModifyGlobalCluster")).blocked_by(BUSY), input).await {
        Err(error) if is_only_minor(&error) => true,
        result => result.map(|_| false)?,
    };
    for cluster in writer_last(&cx.found) {
        let there = in_region_of(&cx, cluster);
        if is_by_member {
            let name = cluster.rsplit(':').next();
            let input =
                json!({"DBClusterIdentifier": name, "EngineVersion": version, "ApplyImmediately": true});
            there
                .send(&patiently(call("ModifyDBCluster")).tolerate(super::modify::NOTHING_TO_DO), input)
                .await?;
        }
        wait_for_member(&there, cluster, |held| pending::covers(version, held.text("EngineVersion"))).await?;
    }
    cx.wait_until_ready().await
}

fn is_only_minor(error: &Error) -> bool {
    let words = ["only supports Major Version Upgrades", "doesn't support minor version upgrades"];
    error.refusal().is_some_and(|refusal| words.iter().any(|words| refusal.message.contains(words)))
}

async fn wait_for_member(there: &Context, cluster: &str, is_done: impl Fn(&Json) -> bool) -> Result<()> {
    let describe = call("DescribeDBClusters").tolerate("DBClusterNotFoundFault");
    let mut patience = there.patience(format!("the member {cluster}"));
    loop {
        let reply = there.send(&describe, json!({"DBClusterIdentifier": cluster})).await?;
        let held = reply.at("DBClusters");
        if held.is_null() || (held["Status"] == "available" && is_done(held)) {
            return Ok(());
        }
        patience.pause().await?;
    }
}

async fn release_members(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let reply = cx.run(&describe()).await?;
    let global = reply.at("GlobalClusters");
    // The delete will be refused, and must not end the replication first.
    if global["DeletionProtection"] == true {
        return Ok(());
    }
    let remove = patiently(call("RemoveFromGlobalCluster"))
        .retry_on(BUSY, minutes(5))
        .tolerate("InvalidParameterValue: is not found in global cluster");
    for cluster in writer_last(global) {
        let input = json!({"GlobalClusterIdentifier": cx.id(), "DbClusterIdentifier": cluster});
        in_region_of(&cx, cluster).send(&remove, input).await?;
        let mut patience = cx.patience(format!("{cluster} to leave"));
        while writer_last(cx.run(&describe()).await?.at("GlobalClusters")).contains(&cluster) {
            patience.pause().await?;
        }
    }
    Ok(())
}
