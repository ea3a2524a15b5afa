//! `aws_codedeploy_deployment_group`.

use engine::{Context, Definition, JsonExt, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::changes::{self, Carried};

const KEY: &[&str] = &["app_name", "deployment_group_name"];
const NAME: &str = "deployment_group_name";
const CARRIED: &[Carried] = &[
    ("alarm_configuration", "/alarmConfiguration", r#"{"enabled":false,"alarms":[]}"#),
    ("auto_rollback_configuration", "/autoRollbackConfiguration", r#"{"enabled":false,"events":[]}"#),
    ("autoscaling_groups", "/autoScalingGroups", "[]"),
    ("blue_green_deployment_config", "/blueGreenDeploymentConfiguration", "null"),
    ("deployment_config_name", "/deploymentConfigName", "null"),
    ("deployment_style", "/deploymentStyle", "null"),
    ("ec2_tag_filter", "/ec2TagFilters", "[]"),
    ("ec2_tag_set", "/ec2TagSet", r#"{"ec2TagSetList":[]}"#),
    ("ecs_service", "/ecsServices", "[]"),
    ("load_balancer_info", "/loadBalancerInfo", "{}"),
    ("on_premises_instance_tag_filter", "/onPremisesInstanceTagFilters", "[]"),
    ("outdated_instances_strategy", "/outdatedInstancesStrategy", "null"),
    ("termination_hook_enabled", "/terminationHookEnabled", "false"),
    ("trigger_configuration", "/triggerConfigurations", "[]"),
];

pub fn define() -> Definition {
    let get = || call("GetDeploymentGroup").at("deploymentGroupInfo");
    let update = call("UpdateDeploymentGroup")
        .sends_whole(changes::attributes(CARRIED, &["app_name", NAME, "service_role_arn"]))
        .adjust(&[NAME], keep_changes);
    let rules = Rules::default()
        .optional_block("deployment_style")
        .check("ecs_service.cluster_name", checks::not_zero)
        .check("ecs_service.service_name", checks::not_zero)
        .check("load_balancer_info.target_group_pair_info.target_group.name", checks::not_zero);
    super::definition(|cx, input| input["ResourceArn"] = arn(cx).into())
        .planned_by(rules)
        .keyed_by(KEY, ids::held_or(NAME), ids::split(KEY, ":"))
        .unique(Unique::refused(KEY, "DeploymentGroupAlreadyExistsException", get()))
        .holds_no_data()
        .gone_on(&[super::NO_APP, "DeploymentGroupDoesNotExistException"])
        .create(call("CreateDeploymentGroup"))
        .read(get())
        .update(update)
        .delete(call("DeleteDeploymentGroup"))
        .members(&[
            ("alarm_configuration.alarms", "alarms.name"),
            ("app_name", "applicationName"),
            ("autoscaling_groups", "autoScalingGroups.name"),
            ("blue_green_deployment_config", "blueGreenDeploymentConfiguration"),
        ])
        .convert("ec2_tag_set", tag_set, tag_groups)
        .derive("id", |cx| cx.get("deployment_group_id").clone())
        .derive("arn", |cx| arn(cx).into())
        .derive("alarm_configuration", |cx| unless_off(cx, "alarm_configuration"))
        .derive("auto_rollback_configuration", |cx| unless_off(cx, "auto_rollback_configuration"))
        .derive("load_balancer_info", |cx| unless_off(cx, "load_balancer_info"))
}

/// Tags change before the group's name does, and after its application's.
fn arn(cx: &Context) -> String {
    let resource = format!("deploymentgroup:{}/{}", cx.text("app_name"), cx.prior.get(NAME).text());
    cx.arn("codedeploy", cx.account(), &resource)
}

fn keep_changes(cx: &Context, input: &mut Json) {
    *input = changes::only_changed(cx, input, CARRIED);
    input["applicationName"] = cx.text("app_name").into();
    input["currentDeploymentGroupName"] = cx.prior.get(NAME).to_json();
    input["serviceRoleArn"] = cx.text("service_role_arn").into();
    if cx.changed(NAME) {
        input["newDeploymentGroupName"] = cx.text(NAME).into();
    }
}

/// AWS goes on returning a block that has been cleared.
fn unless_off(cx: &Context, block: &str) -> Value {
    let is_blank = |value: &Value| !value.first().entries().values().any(Value::is_set);
    let was_blank = cx.prior.get(block).is_set() && is_blank(cx.prior.get(block));
    if is_blank(cx.get(block)) && !was_blank { Value::List(Vec::new()) } else { cx.get(block).clone() }
}

fn tag_set(groups: &Value) -> Json {
    let filter = |it: &Value| {
        let [key, kind, value] = ["key", "type", "value"].map(|name| it.get(name).to_json());
        json!({"Key": key, "Type": kind, "Value": value})
    };
    let group = |group: &Value| group.get("ec2_tag_filter").items().iter().map(filter).collect::<Json>();
    json!({"ec2TagSetList": groups.items().iter().map(group).collect::<Json>()})
}

fn tag_groups(set: &Json) -> Value {
    let filter = |it: &Json| json!({"key": it["Key"], "type": it["Type"], "value": it["Value"]});
    let group =
        |group: &Json| json!({"ec2_tag_filter": group.all("").into_iter().map(filter).collect::<Json>()});
    set.all("ec2TagSetList").into_iter().map(group).collect()
}
