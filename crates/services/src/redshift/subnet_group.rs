//! `aws_redshift_subnet_group`, and its data source.

use engine::{Definition, call, minutes};
use planner::Rules;
use planner::checks::{matches, must};

use crate::common::subnet_group::SubnetGroup;

const NAMES: SubnetGroup = SubnetGroup {
    create: "CreateClusterSubnetGroup",
    describe: ("DescribeClusterSubnetGroups", "ClusterSubnetGroups"),
    modify: "ModifyClusterSubnetGroup",
    name: "ClusterSubnetGroupName",
    exists: "ClusterSubnetGroupAlreadyExists",
};

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", matches("^[0-9a-z-]+$", "hold only a to z, digits and hyphens"))
        .check("name", |name| must(name.text() != "default", "not be \"default\""));
    let delete = call("DeleteClusterSubnetGroup").retry_on("InvalidClusterSubnetGroupStateFault", minutes(3));
    NAMES
        .declare(Definition::new(super::service()))
        .planned_by(rules)
        .gone_on(&["ClusterSubnetGroupNotFoundFault"])
        .delete(delete)
        .derive("arn", |cx| super::arn(cx, "subnetgroup"))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
