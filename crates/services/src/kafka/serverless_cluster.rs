//! `aws_msk_serverless_cluster`.

use engine::{Definition, Unique, call};

use super::cluster;

pub fn define() -> Definition {
    let list = || call("ListClustersV2").at("ClusterInfoList");
    let namesakes = list().sends(&["cluster_name"]).member("cluster_name", "ClusterNameFilter");
    Definition::new(super::service())
        .identified_by("ClusterArn")
        .located_by("arn")
        .unique(Unique::refused(&["cluster_name"], "ConflictException", namesakes))
        .holds_data()
        .gone_on(&["NotFoundException"])
        .status(cluster::STATUS)
        .create(call("CreateClusterV2").under("Serverless"))
        .read(call("DescribeClusterV2").at("ClusterInfo").under("Serverless"))
        .listed_by(list().with("ClusterTypeFilter", "SERVERLESS"))
        .side_read_with(&["bootstrap_brokers_sasl_iam"], cluster::read_brokers)
        .delete(call("DeleteCluster").repeat_gives("BadRequestException").then_wait())
        .derive("cluster_uuid", |cx| cx.id().rsplit('/').next().into())
}
