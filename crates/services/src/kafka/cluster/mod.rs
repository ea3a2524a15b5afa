//! `aws_msk_cluster`.

mod authentication;
mod plan;
mod update;

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const CONNECTIVITY: &str = "broker_node_group_info.connectivity_info";
const ACROSS_VPCS: &str = "broker_node_group_info.connectivity_info.vpc_connectivity.client_authentication";
const SASL_ACROSS_VPCS: &str =
    "broker_node_group_info.connectivity_info.vpc_connectivity.client_authentication.sasl";
pub const STATUS: Status = Status {
    at: "State",
    ready: &["ACTIVE"],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "StateInfo.Message",
};
pub const BROKERS: [(&str, &str); 10] = [
    ("bootstrap_brokers", "BootstrapBrokerString"),
    ("bootstrap_brokers_public_sasl_iam", "BootstrapBrokerStringPublicSaslIam"),
    ("bootstrap_brokers_public_sasl_scram", "BootstrapBrokerStringPublicSaslScram"),
    ("bootstrap_brokers_public_tls", "BootstrapBrokerStringPublicTls"),
    ("bootstrap_brokers_sasl_iam", "BootstrapBrokerStringSaslIam"),
    ("bootstrap_brokers_sasl_scram", "BootstrapBrokerStringSaslScram"),
    ("bootstrap_brokers_tls", "BootstrapBrokerStringTls"),
    ("bootstrap_brokers_vpc_connectivity_sasl_iam", "BootstrapBrokerStringVpcConnectivitySaslIam"),
    ("bootstrap_brokers_vpc_connectivity_sasl_scram", "BootstrapBrokerStringVpcConnectivitySaslScram"),
    ("bootstrap_brokers_vpc_connectivity_tls", "BootstrapBrokerStringVpcConnectivityTls"),
];

pub fn define() -> Definition {
    let create = call("CreateCluster")
        .except(&[CONNECTIVITY])
        .adjust(&[], start_closed)
        .adjust(&["client_authentication"], authentication::add);
    Definition::new(super::service())
        .planned_by(plan::rules())
        .identified_by("ClusterArn")
        .located_by("arn")
        .unique(Unique::refused(&["cluster_name"], "ConflictException", namesakes()))
        .holds_data()
        .gone_on(&["NotFoundException"])
        .status(STATUS)
        .create(create)
        .read(call("DescribeCluster").at("ClusterInfo"))
        .listed_by(call("ListClusters").at("ClusterInfoList"))
        .side_read_with(BROKERS.map(|(attribute, _)| attribute).to_vec().leak(), read_brokers)
        .with(update::calls)
        .delete(call("DeleteCluster").repeat_gives("BadRequestException").then_wait())
        .with(members)
        .convert("zookeeper_connect_string", Value::to_json, in_order)
        .convert("zookeeper_connect_string_tls", Value::to_json, in_order)
        .derive("client_authentication", authentication::as_stored)
        .derive("cluster_uuid", |cx| cx.id().rsplit('/').next().into())
        .derive("configuration_info", configuration)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(namesakes()).picked_by(&["cluster_name"])
}

/// Every cluster whose name starts with this one.
fn namesakes() -> Call {
    call("ListClusters")
        .at("ClusterInfoList")
        .sends(&["cluster_name"])
        .member("cluster_name", "ClusterNameFilter")
}

fn members(cluster: Definition) -> Definition {
    let sasl = [("iam", "Iam.Enabled"), ("scram", "Scram.Enabled")];
    cluster
        .member("broker_node_group_info.az_distribution", "BrokerAZDistribution")
        .members_in(ACROSS_VPCS, &[("tls", "Tls.Enabled")])
        .members_in(SASL_ACROSS_VPCS, &sasl)
        .members_in("client_authentication.sasl", &sasl)
        .member("client_authentication.tls.certificate_authority_arns", "CertificateAuthorityArnList")
        .member("client_authentication.unauthenticated", "Unauthenticated.Enabled")
        .member("encryption_info.encryption_at_rest_kms_key_arn", "EncryptionAtRest.DataVolumeKMSKeyId")
        .member("kafka_version", "CurrentBrokerSoftwareInfo.KafkaVersion")
}

/// AWS opens a cluster to other networks only once it exists, so a create says only what keeps it closed.
fn start_closed(cx: &Context, input: &mut Json) {
    let connectivity = cx.get(CONNECTIVITY);
    if connectivity.at("network_type").text() == "IPV4" {
        input["BrokerNodeGroupInfo"]["ConnectivityInfo"]["NetworkType"] = "IPV4".into();
    }
    if connectivity.at("public_access.type").text() == "DISABLED" {
        input["BrokerNodeGroupInfo"]["ConnectivityInfo"]["PublicAccess"] = json!({"Type": "DISABLED"});
    }
}

pub async fn read_brokers(cx: Context) -> Result<Value> {
    // AWS refuses the call for a cluster without brokers, which must still be refreshed to be replaced.
    if ["CREATING", "DELETING", "FAILED"].contains(&cx.found.text("State")) {
        return Ok(Value::Null);
    }
    Ok(brokers(&cx.run(&call("GetBootstrapBrokers")).await?))
}

pub fn brokers(reply: &Json) -> Value {
    Value::object(BROKERS.map(|(attribute, member)| (attribute, in_order(&reply[member]))))
}

/// AWS lists endpoints in any order.
fn in_order(endpoints: &Json) -> Value {
    let mut endpoints: Vec<&str> = endpoints.as_str().unwrap_or_default().split(',').collect();
    endpoints.sort_unstable();
    endpoints.join(",").into()
}

fn configuration(cx: &Context) -> Value {
    let software = cx.found.at("CurrentBrokerSoftwareInfo");
    match software.text("ConfigurationArn") {
        "" => json!([]),
        arn => json!([{"arn": arn, "revision": software["ConfigurationRevision"]}]),
    }
    .into()
}
