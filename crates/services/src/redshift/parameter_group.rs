//! `aws_redshift_parameter_group`.

use engine::{Context, Definition, Result};
use planner::Rules;
use tfplugin::Value;

use crate::common::parameter_group::{ParameterGroup, dropped};

const NAMES: ParameterGroup = ParameterGroup {
    create: "CreateClusterParameterGroup",
    describe: ("DescribeClusterParameterGroups", "ParameterGroups"),
    describe_parameters: "DescribeClusterParameters",
    modify: "ModifyClusterParameterGroup",
    reset: "ResetClusterParameterGroup",
    name: "ParameterGroupName",
    family: "ParameterGroupFamily",
    parameters: "Parameters",
    has_apply_method: false,
    exists: "ClusterParameterGroupAlreadyExists",
    missing: "ClusterParameterGroupNotFound",
    busy: "InvalidClusterParameterGroupState",
};

pub fn define() -> Definition {
    let rules =
        Rules::default().check("name", crate::rds::checks::identifier()).set_key_with("parameter", key);
    NAMES
        .declare(Definition::new(super::service()))
        .planned_by(rules)
        .update_with(&["parameter"], write)
        .delete(NAMES.patiently("DeleteClusterParameterGroup"))
        .derive("arn", |cx| super::arn(cx, "parametergroup"))
}

/// AWS stores values in lower case.
fn key(parameter: &Value) -> Value {
    Value::List(vec![parameter.get("name").clone(), parameter.get("value").text().to_lowercase().into()])
}

/// The peer never resets a parameter, so a role may lack the right to.
async fn write(cx: Context) -> Result<()> {
    NAMES.send(&cx, NAMES.modify, cx.added("parameter")).await?;
    match NAMES.send(&cx, NAMES.reset, dropped(&cx)).await {
        Err(error) if error.is_denied() => Ok(()),
        result => result,
    }
}
