//! `aws_dsql_cluster` and `aws_dsql_cluster_peering`.

use engine::{Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::Rules;
use planner::checks::{arn, either, one_of, region};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const KEY: &str = "kms_encryption_key";
const OWNED_KEY: &str = "AWS_OWNED_KMS_KEY";
const REGIONS: &str = "multi_region_properties";
/// A cluster of several regions is pending until each of its peers has named it.
const STATUS: Status = Status {
    at: "status",
    ready: &["ACTIVE", "IDLE", "INACTIVE", "PENDING_SETUP"],
    failed: &["FAILED"],
    gone: &["DELETED"],
    reason_at: "",
};

pub fn define() -> Definition {
    let rules = Rules::default()
        .times_out_after(
            &const { [("create", minutes(30)), ("update", minutes(30)), ("delete", minutes(30))] },
        )
        .check(KEY, either(arn, one_of(&[OWNED_KEY])));
    let update = call("UpdateCluster")
        .sends_changed(&["deletion_protection_enabled", KEY, REGIONS])
        .blocked_by("ConflictException")
        .then_wait();
    let endpoint = call("GetVpcEndpointServiceName")
        .reads(&["vpc_endpoint_service_name"])
        .member("vpc_endpoint_service_name", "serviceName");
    Definition::new(super::service())
        .planned_by(rules)
        .identified_as("identifier", "identifier")
        .located_by("arn")
        .unique(Unique::ByToken)
        .holds_data()
        .gone_on(&["ResourceNotFoundException"])
        .status(STATUS)
        .create(call("CreateCluster"))
        .read(call("GetCluster"))
        .side_read(endpoint)
        .update(update)
        .update_with(&[KEY], wait_for_encryption)
        .before_delete(lift_protection)
        .delete(call("DeleteCluster").retry_on("ConflictException", minutes(5)).then_wait())
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
        .derive(KEY, |cx| cx.found.at("encryptionDetails.kmsKeyArn").as_str().unwrap_or(OWNED_KEY).into())
        .derive(REGIONS, regions)
}

pub fn peering() -> Definition {
    let rules = Rules::default()
        .times_out_after(&const { [("create", minutes(30))] })
        .check("witness_region", region);
    let has_peers = |cx: &Context, cluster: &Json| cx.creating || !peers(cluster).is_empty();
    Definition::new(super::service())
        // The peering of one cluster cannot become another's.
        .planned_by(rules.replaces("identifier", true))
        .joined_key(&["identifier"], ",")
        .unlocated()
        .unique(Unique::Upsert(&["identifier"]))
        .gone_on(&["ResourceNotFoundException"])
        .status(Status { ready: &["ACTIVE", "IDLE", "INACTIVE"], ..STATUS })
        .put(|| {
            call("UpdateCluster").under("multiRegionProperties").blocked_by("ConflictException").then_wait()
        })
        .read(call("GetCluster").under("multiRegionProperties").keeping(has_peers))
        // Only deleting the clusters ends it.
        .only_forgotten()
        .derive("clusters", peers_as_written)
}

/// AWS counts a cluster among its own peers.
fn peers(cluster: &Json) -> Vec<&Json> {
    let mut peers = cluster.all("multiRegionProperties.clusters");
    peers.retain(|peer| **peer != cluster["arn"]);
    peers
}

fn peers_as_written(cx: &Context) -> Value {
    let names_itself = cx.prior.get("clusters").items().contains(&cx.found.text("arn").into());
    if names_itself { cx.get("clusters").clone() } else { peers(&cx.found).into_iter().collect() }
}

fn regions(cx: &Context) -> Value {
    match cx.found.text("multiRegionProperties.witnessRegion") {
        "" => json!([]),
        witness => json!([{"clusters": peers(&cx.found), "witness_region": witness}]),
    }
    .into()
}

async fn wait_for_encryption(mut cx: Context) -> Result<()> {
    let is_settled = |cluster: &Json| Ok(cluster.text("encryptionDetails.encryptionStatus") != "UPDATING");
    cx.wait_until("the change of key", is_settled).await
}

async fn lift_protection(cx: Context) -> Result<()> {
    if cx.get("force_destroy").is_true() {
        cx.run(&call("UpdateCluster").with("deletionProtectionEnabled", false)).await?;
    }
    Ok(())
}
