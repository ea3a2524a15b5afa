//! `aws_elasticache_subnet_group`, and its data source.

use engine::{Definition, call, minutes};
use planner::Rules;

use crate::common::subnet_group::SubnetGroup;

const NAMES: SubnetGroup = SubnetGroup {
    create: "CreateCacheSubnetGroup",
    describe: ("DescribeCacheSubnetGroups", "CacheSubnetGroups"),
    modify: "ModifyCacheSubnetGroup",
    name: "CacheSubnetGroupName",
    exists: "CacheSubnetGroupAlreadyExists",
};

pub fn define() -> Definition {
    NAMES
        .declare(Definition::new(super::service()))
        .planned_by(Rules::default().normalise("name", |name| name.text().to_lowercase().into()))
        .gone_on(&["CacheSubnetGroupNotFoundFault"])
        .delete(call("DeleteCacheSubnetGroup").retry_on("CacheSubnetGroupInUse", minutes(5)))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
