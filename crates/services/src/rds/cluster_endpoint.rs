//! `aws_rds_cluster_endpoint`.

use engine::{Definition, Status, Unique, call, minutes};
use planner::Rules;

use super::checks;
use super::cluster::patiently;

const NAME: &[&str] = &["cluster_endpoint_identifier"];
const BUSY: &str = "InvalidDBClusterEndpointStateFault";

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("cluster_endpoint_identifier", checks::identifier())
        .check("cluster_identifier", checks::identifier());
    let describe = || call("DescribeDBClusterEndpoints").at("DBClusterEndpoints");
    let modify = patiently(call("ModifyDBClusterEndpoint"))
        .sends(&["custom_endpoint_type", "excluded_members", "static_members"])
        .retry_on(BUSY, minutes(5))
        .then_wait();
    let delete = patiently(call("DeleteDBClusterEndpoint")).retry_on(BUSY, minutes(5)).then_wait();
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("cluster_endpoint_identifier", "DBClusterEndpointIdentifier")
        .located_by("arn")
        .unique(Unique::refused(NAME, "DBClusterEndpointAlreadyExistsFault", describe().sends(NAME)))
        .holds_no_data()
        .gone_on(&["DBClusterEndpointNotFoundFault"])
        // An endpoint is inactive while its cluster is stopped.
        .status(Status { at: "Status", ready: &["available", "inactive"], ..Status::default() })
        .allowed(minutes(30))
        .create(patiently(call("CreateDBClusterEndpoint")))
        .read(describe().member("custom_endpoint_type", "CustomEndpointType"))
        .update(modify)
        .delete(delete)
        .member("arn", "DBClusterEndpointArn")
        .member("cluster_identifier", "DBClusterIdentifier")
        .member("custom_endpoint_type", "EndpointType")
}
