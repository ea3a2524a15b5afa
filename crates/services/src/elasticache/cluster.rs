//! `aws_elasticache_cluster`, and its data source.

use engine::{Context, Definition, JsonExt, Status, Unique, call, minutes};
use planner::checks::{invalid, matches};
use planner::{Change, Draft, Rules, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::settings::{self, LOGS};
use super::version;

const STATUS: Status = Status {
    at: "CacheClusterStatus",
    ready: &["available"],
    failed: &["create-failed", "incompatible-network", "restore-failed"],
    gone: &["deleted"],
    reason_at: "",
};
const SETTINGS: &[&str] = &[
    "auto_minor_version_upgrade",
    "az_mode",
    "engine_version",
    "ip_discovery",
    LOGS,
    "maintenance_window",
    "node_type",
    "notification_topic_arn",
    "num_cache_nodes",
    "parameter_group_name",
    "security_group_ids",
    "snapshot_retention_limit",
    "snapshot_window",
];
const ENDPOINTS: &[&str] = &["cache_nodes", "cluster_address", "configuration_endpoint", "port"];

pub fn define() -> Definition {
    let describe = || call("DescribeCacheClusters").at("CacheClusters");
    let create = call("CreateCacheCluster")
        .adjust(&[LOGS], settings::add_logs)
        .retry_on("InvalidReplicationGroupState", minutes(10));
    let modify = settings::patiently("ModifyCacheCluster")
        .sends_changed(SETTINGS)
        .adjust(&[LOGS], settings::complete_change)
        .adjust(&[], choose_nodes)
        .then_wait();
    let delete = settings::deletion("DeleteCacheCluster")
        .retry_on("InvalidCacheClusterState", minutes(5))
        .retry_on("InvalidReplicationGroupState", minutes(5));
    Definition::new(super::service())
        .with(settings::declare)
        .planned_by(rules())
        .named_by("cluster_id", "CacheClusterId")
        .unique(Unique::refused(
            &["cluster_id"],
            "CacheClusterAlreadyExists",
            describe().sends(&["cluster_id"]),
        ))
        .gone_on(&["CacheClusterNotFound"])
        .status(STATUS)
        .create(create)
        .read(describe().with("ShowCacheNodeInfo", true))
        .update(modify)
        .delete(delete)
        .unreadable(&["outpost_mode", "preferred_availability_zones"])
        // After the create, they only place the nodes that are added.
        .read_only(&["preferred_availability_zones"])
        .member("availability_zone", "PreferredAvailabilityZone")
        .member("parameter_group_name", "CacheParameterGroup.CacheParameterGroupName")
        .member("security_group_ids", "SecurityGroups.SecurityGroupId")
        .derive("az_mode", |cx| {
            if cx.text("availability_zone") == "Multiple" { "cross-az" } else { "single-az" }.into()
        })
        .derive("engine_version", |cx| version::of_cluster(cx, &cx.found))
        .derive("engine_version_actual", |cx| cx.found.text("EngineVersion").into())
        .derive("notification_topic_arn", |cx| settings::topic(&cx.found))
        .derive("node_type", |cx| deferred(cx, "node_type", "CacheNodeType"))
        .derive("num_cache_nodes", |cx| deferred(cx, "num_cache_nodes", "NumCacheNodes"))
        .derive_several(ENDPOINTS, endpoints)
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .derive("engine_version", |cx| cx.found.text("EngineVersion").into())
        // Only to match the peer, which gives no port for Redis.
        .derive("port", |cx| cx.found.at("ConfigurationEndpoint.Port").into())
}

fn rules() -> Rules {
    settings::rules()
        .check("cluster_id", matches("^[a-z](-?[0-9a-z])*$", "be a to z, digits and single inner hyphens"))
        .check("replication_group_id", settings::group_id())
        .normalise("cluster_id", crate::rds::checks::lower_case)
        .ignore_if("port", has_default_port)
        .replace_when(is("engine", &["memcached"]), &["node_type"])
        .rule(version::check_form)
        .rule(check_engine)
}

fn has_default_port(change: &Change) -> bool {
    change.new.is_zero() && [6379, 11211].contains(&change.old.int())
}

fn check_engine(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (is_memcached, nodes) =
        (draft.get("engine").text() == "memcached", draft.get("num_cache_nodes").int());
    if draft.get("az_mode").text() == "cross-az" && nodes == 1 {
        return Err(invalid("az_mode", "A cluster of one node cannot be cross-az."));
    }
    if draft.get("engine").is_set() && !is_memcached && nodes > 1 {
        return Err(invalid("num_cache_nodes", "Only memcached has several nodes. Use a replication group."));
    }
    if is_memcached && draft.get("final_snapshot_identifier").is_set() {
        return Err(invalid("final_snapshot_identifier", "memcached has no snapshots."));
    }
    Ok(())
}

fn deferred(cx: &Context, attribute: &str, member: &str) -> Value {
    settings::unless_pending(cx, attribute, &cx.found["PendingModifiedValues"][member])
}

/// The newest nodes go, and new ones take the last of the preferred zones.
fn choose_nodes(cx: &Context, input: &mut Json) {
    let Some(wanted) = input["NumCacheNodes"].as_u64().and_then(|count| usize::try_from(count).ok()) else {
        return;
    };
    let nodes = cx.prior.get("cache_nodes").items();
    let removed: Vec<&str> = nodes.iter().skip(wanted).map(|node| node.get("id").text()).collect();
    let zones = cx.get("preferred_availability_zones").items().iter().skip(nodes.len());
    let zones: Vec<&str> = zones.map(Value::text).collect();
    if !removed.is_empty() {
        input["CacheNodeIdsToRemove"] = json!(removed);
    } else if !zones.is_empty() {
        input["NewAvailabilityZones"] = json!(zones);
    }
}

fn endpoints(cx: &Context) -> Value {
    let mut nodes = cx.found.all("CacheNodes");
    nodes.sort_by_key(|node| node.text("CacheNodeId"));
    let from_aws = |node: &Json| {
        json!({
            "address": node.text("Endpoint.Address"),
            "availability_zone": node.text("CustomerAvailabilityZone"),
            "id": node.text("CacheNodeId"),
            "outpost_arn": node.text("CustomerOutpostArn"),
            "port": node.at("Endpoint.Port"),
        })
    };
    let mut read = Value::object([("cache_nodes", nodes.into_iter().map(from_aws).collect())]);
    let shared = &cx.found["ConfigurationEndpoint"];
    if let Some(address) = shared["Address"].as_str() {
        read.insert("cluster_address", address);
        read.insert("configuration_endpoint", format!("{address}:{}", shared["Port"]));
    }
    if let Some(port) = shared["Port"].as_i64().or(cx.found.at("CacheNodes.Endpoint.Port").as_i64()) {
        read.insert("port", port);
    }
    read
}
