//! `aws_db_parameter_group` and `aws_rds_cluster_parameter_group`, and their data sources.

use engine::{Definition, call};
use planner::checks::{length, matches};
use planner::{Rules, is_set};
use tfplugin::Value;

use crate::common::parameter_group::{ParameterGroup, name_of};

const INSTANCE: ParameterGroup = ParameterGroup {
    create: "CreateDBParameterGroup",
    describe: ("DescribeDBParameterGroups", "DBParameterGroups"),
    describe_parameters: "DescribeDBParameters",
    modify: "ModifyDBParameterGroup",
    reset: "ResetDBParameterGroup",
    name: "DBParameterGroupName",
    family: "DBParameterGroupFamily",
    parameters: "Parameters",
    has_apply_method: true,
    exists: "DBParameterGroupAlreadyExists",
    missing: "DBParameterGroupNotFound",
    busy: "InvalidDBParameterGroupState",
};
const CLUSTER: ParameterGroup = ParameterGroup {
    create: "CreateDBClusterParameterGroup",
    describe: ("DescribeDBClusterParameterGroups", "DBClusterParameterGroups"),
    describe_parameters: "DescribeDBClusterParameters",
    modify: "ModifyDBClusterParameterGroup",
    reset: "ResetDBClusterParameterGroup",
    name: "DBClusterParameterGroupName",
    ..INSTANCE
};

pub fn of_instance() -> Definition {
    define(&INSTANCE)
        .delete(INSTANCE.patiently("DeleteDBParameterGroup").when(is_set("skip_destroy").not()))
        .with(super::database::may_skip_destroy)
}

pub fn of_cluster() -> Definition {
    define(&CLUSTER).delete(CLUSTER.patiently("DeleteDBClusterParameterGroup"))
}

pub fn lookup() -> Definition {
    of_instance().as_data_source()
}

pub fn cluster_lookup() -> Definition {
    let search = call(CLUSTER.describe.0).at(CLUSTER.describe.1);
    let members = [("name", CLUSTER.name), ("family", CLUSTER.family), ("arn", "DBClusterParameterGroupArn")];
    Definition::new(super::service()).search(search).members(&members)
}

fn define(names: &'static ParameterGroup) -> Definition {
    let rules = Rules::default()
        .check("name", matches("^[a-z](-?[0-9a-z.])*$", "be a to z, digits, dots and single inner hyphens"))
        .check("name", length(1..=255))
        .check(
            "name_prefix",
            matches("^[a-z](-?[0-9a-z.])*-?$", "be a to z, digits, dots and single hyphens"),
        )
        .check("name_prefix", length(1..=229))
        .set_key_with("parameter", key);
    names
        .declare(Definition::new(super::service()))
        .planned_by(rules)
        .generated_name("name", "terraform-")
        // A new group seems to hold a parameter that is written with its default, but it is sent all the same.
        .after_create(&["parameter"], |cx| names.write(cx))
        .update_with(&["parameter"], |cx| names.write(cx))
}

fn key(parameter: &Value) -> Value {
    let method = parameter.get("apply_method").text().to_lowercase();
    Value::List(vec![name_of(parameter).into(), method.into(), parameter.get("value").clone()])
}
