//! Aurora DSQL.

mod cluster;

use engine::{Entry, Service, Tagging, call, resource};

pub static TYPES: [Entry; 2] = [
    resource(&["aws_dsql_cluster"], cluster::define),
    resource(&["aws_dsql_cluster_peering"], cluster::peering),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "resourceArn");
    let list = Some(on_arn("ListTagsForResource").at("tags"));
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list };
    Service { name: "dsql", tagging: Some(tagging), unseen: &[] }
}
