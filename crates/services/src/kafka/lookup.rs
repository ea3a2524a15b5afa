//! The data sources of MSK's brokers and versions.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::cluster::{self, BROKERS};
use crate::common::preference::by_preference;

pub fn bootstrap_brokers() -> Definition {
    Definition::new(super::service())
        .search(call("GetBootstrapBrokers"))
        .derive_several(BROKERS.map(|(attribute, _)| attribute).to_vec().leak(), |cx| {
            cluster::brokers(&cx.found)
        })
        .derive("id", |cx| cx.get("cluster_arn").clone())
}

pub fn broker_nodes() -> Definition {
    Definition::new(super::service())
        .search_all(call("ListNodes").at("NodeInfoList"))
        .derive("node_info_list", brokers)
        .derive("id", |cx| cx.get("cluster_arn").clone())
}

pub fn kafka_version() -> Definition {
    Definition::new(super::service())
        .search(call("ListKafkaVersions").at("KafkaVersions").implies(&["preferred_versions", "version"]))
        .picked_by(&["version"])
        .narrow(most_preferred)
        .derive("id", |cx| cx.found.text("Version").into())
}

/// The listing also holds the controllers.
fn brokers(cx: &Context) -> Value {
    let mut nodes = cx.found.all("");
    nodes.retain(|node| !node["BrokerNodeInfo"].is_null());
    let number = |node: &Json| node.at("BrokerNodeInfo.BrokerId").as_f64().unwrap_or_default();
    nodes.sort_by(|left, right| number(left).total_cmp(&number(right)));
    let describe = |node: &Json| {
        let broker = &node["BrokerNodeInfo"];
        json!({
            "attached_eni_id": broker.text("AttachedENIId"),
            "broker_id": broker["BrokerId"],
            "client_subnet": broker.text("ClientSubnet"),
            "client_vpc_ip_address": broker.text("ClientVpcIpAddress"),
            "endpoints": broker.all("Endpoints"),
            "node_arn": node.text("NodeARN"),
        })
    };
    nodes.into_iter().map(describe).collect()
}

fn most_preferred(cx: &Context, versions: Vec<Json>) -> Result<Vec<Json>> {
    let mut ranked =
        by_preference(versions, cx.get("preferred_versions"), |held, wanted| held["Version"] == wanted);
    ranked.truncate(1);
    Ok(ranked)
}
