//! `aws_db_subnet_group`, and its data source.

use engine::{Definition, call, minutes};
use planner::Rules;
use planner::checks::{matches, must};

use crate::common::subnet_group::SubnetGroup;

const NAMES: SubnetGroup = SubnetGroup {
    create: "CreateDBSubnetGroup",
    describe: ("DescribeDBSubnetGroups", "DBSubnetGroups"),
    modify: "ModifyDBSubnetGroup",
    name: "DBSubnetGroupName",
    exists: "DBSubnetGroupAlreadyExists",
};

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", matches(r"^[ .0-9a-z_-]{1,255}$", "be up to 255 of a to z, digits, spaces and . _ -"))
        .check("name", |name| must(name.text() != "default", "not be \"default\""))
        .check(
            "name_prefix",
            matches(r"^[ .0-9a-z_-]{1,229}$", "be up to 229 of a to z, digits, spaces and . _ -"),
        );
    let delete = call("DeleteDBSubnetGroup").retry_on("InvalidDBSubnetGroupStateFault", minutes(3));
    NAMES
        .declare(Definition::new(super::service()))
        .planned_by(rules)
        .generated_name("name", "terraform-")
        .gone_on(&["DBSubnetGroupNotFoundFault"])
        .delete(delete.then_wait())
}

pub fn lookup() -> Definition {
    define().as_data_source().member("status", "SubnetGroupStatus")
}
