//! `aws_ecs_cluster`, its data sources, and `aws_ecs_cluster_capacity_providers`.

use engine::{Bulk, Call, Context, Definition, JsonExt, Status, Unique, call, ids, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const LOGS: &str = "configuration.execute_command_configuration.log_configuration";
const STATUS: Status =
    Status { at: "status", ready: &["ACTIVE"], failed: &["FAILED"], gone: &["INACTIVE"], reason_at: "" };

pub fn define() -> Definition {
    let update = call("UpdateCluster")
        .sends_whole(&["configuration", "service_connect_defaults", "setting"])
        .adjust(&[], clear_removed);
    let delete = call("DeleteCluster")
        .blocked_by("ClusterContainsCapacityProviderException")
        .blocked_by("ClusterContainsContainerInstancesException")
        .blocked_by("ClusterContainsServicesException")
        .blocked_by("ClusterContainsTasksException")
        .blocked_by("UpdateInProgressException");
    let parse = |id: &str| Ok(Value::object([("name", super::short_name(id).into())]));
    super::definition()
        .planned_by(Rules::default().check("name", super::name()))
        .keyed_by(&["name"], ids::held_or("name"), parse)
        .located_by("arn")
        .unique(Unique::adopted(&["name"], "InvalidParameterException: inconsistent", describe()))
        .holds_no_data()
        .gone_on(&[super::NO_CLUSTER])
        .status(STATUS)
        .create(call("CreateCluster"))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeClusters", "clusters.clusterName").asked_in("clusters"))
        .update(update.then_wait())
        .delete(delete.then_wait())
        .members(&[("name", "clusterName"), ("name", "cluster"), ("arn", "clusterArn")])
        .derive("id", |cx| cx.found.text("clusterArn").into())
        .members_in(LOGS, &[("s3_bucket_encryption_enabled", "s3EncryptionEnabled")])
        .derive("configuration", unless_blank)
}

pub fn lookup() -> Definition {
    super::definition()
        .search(describe().member("cluster_name", "clusters"))
        .status(STATUS)
        .members(&[("id", "clusterArn"), ("arn", "clusterArn")])
        .unreadable(&["cluster_name"])
}

pub fn plural() -> Definition {
    super::definition().search_all(call("ListClusters").at("clusterArns")).collects("cluster_arns", "")
}

pub fn capacity_providers() -> Definition {
    let put = || {
        call("PutClusterCapacityProviders")
            .with("capacityProviders", json!([]))
            .with("defaultCapacityProviderStrategy", json!([]))
            .retry_on("ClientException: Cluster was not ACTIVE", minutes(10))
            .retry_on("ResourceInUseException", minutes(10))
            .retry_on("UpdateInProgressException", minutes(10))
    };
    const SETTINGS: &[&str] = &["capacity_providers", "default_capacity_provider_strategy"];
    super::definition()
        .planned_by(Rules::default().check("cluster_name", super::name()))
        .named_by("cluster_name", "clusterName")
        .unlocated()
        .unique(Unique::Upsert(&["cluster_name"]))
        .gone_on(&[super::NO_CLUSTER])
        .status(STATUS)
        .put(|| put().adjust(SETTINGS, providers))
        .read(call("DescribeClusters").at("clusters"))
        .delete(put())
        .members(&[("id", "cluster"), ("cluster_name", "cluster")])
}

/// Both lists are required, though they may be empty.
fn providers(cx: &Context, input: &mut Json) {
    let share = |share: &Value| {
        let (base, weight) = (share.get("base").int(), share.get("weight").int());
        json!({"capacityProvider": share.get("capacity_provider").text(), "base": base, "weight": weight})
    };
    input["capacityProviders"] = cx.get("capacity_providers").items().iter().map(Value::to_json).collect();
    input["defaultCapacityProviderStrategy"] =
        cx.get("default_capacity_provider_strategy").items().iter().map(share).collect();
}

fn describe() -> Call {
    call("DescribeClusters").at("clusters").with("include", json!(["CONFIGURATIONS", "SETTINGS", "TAGS"]))
}

/// What an update leaves out stays as it was.
fn clear_removed(cx: &Context, input: &mut Json) {
    let is_removed = |block| cx.prior.get(block).is_set() && !cx.get(block).is_set();
    if is_removed("configuration") {
        input["configuration"] = json!({});
    }
    if is_removed("service_connect_defaults") {
        input["serviceConnectDefaults"] = json!({"namespace": ""});
    }
}

/// A configuration that has been cleared reads as one with nothing in it.
fn unless_blank(cx: &Context) -> Value {
    let is_blank = cx.found["configuration"] == json!({}) && !cx.prior.get("configuration").is_set();
    if is_blank { Value::List(Vec::new()) } else { cx.get("configuration").clone() }
}
