//! `aws_ecs_service`, and its data source.

mod rollout;
mod rules;
mod scaling;
mod update;

use engine::{
    Arn, Bulk, Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call, ids, minutes,
};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{NO_CLUSTER, NO_SERVICE, short_name, spelled_like};
use crate::common::input::edit_each;

const CONNECT: &str = "service_connect_configuration";
const HOOK_DETAILS: &str = "deployment_configuration.lifecycle_hook.hook_details";
const STATUS: Status =
    Status { at: "status", ready: &["ACTIVE"], failed: &[], gone: &["INACTIVE"], reason_at: "" };

pub fn define() -> Definition {
    let create = call("CreateService")
        .with_token("clientToken")
        .member("iam_role", "role")
        .adjust(&[], update::fit_scheduling)
        .retry_on(NO_CLUSTER, minutes(2))
        .blocked_by("InvalidParameterException: still Draining");
    let delete = call("DeleteService")
        .adjust(&[], |cx, input| input["force"] = cx.get("force_delete").is_true().into())
        .blocked_by("InvalidParameterException: cannot be stopped while")
        .blocked_by("InvalidParameterException: has a dependent object");
    let collision = "InvalidParameterException: not idempotent";
    members()
        .planned_by(rules::rules())
        .keyed_by(&["name", "cluster"], ids::held_or("name"), parse_import)
        .located_by("arn")
        .unique(Unique::refused(&["name", "cluster"], collision, describe()))
        .holds_no_data()
        .gone_on(&[NO_CLUSTER, NO_SERVICE])
        .status(STATUS)
        .create(create)
        .after_create(&[], rollout::after_create)
        .read(describe().via(&[], with_one_deployments_settings))
        .in_bulk(Bulk::by_ids("DescribeServices", "services.serviceName").asked_in("services"))
        .listed_by(call("ListServices").at("serviceArns"))
        .listed_as(|cx, arn| {
            json!({"cluster": cx.text("cluster"), "name": arn.text("").rsplit('/').next()}).into()
        })
        .update(update::changes())
        .before_delete(scale_in)
        .delete(delete.then_wait())
        .with(scaling::kept)
        .members(&[("name", "serviceName"), ("name", "service")])
        .with(deployment_members)
        .derive_several(&["cluster", "iam_role", "id", "task_definition"], spelled_as_before)
        .derive(CONNECT, service_connect)
        .local(&[
            "force_delete",
            "force_new_deployment",
            "sigint_rollback",
            "triggers",
            "wait_for_steady_state",
        ])
        .upgrade(0, |_| ())
}

pub fn lookup() -> Definition {
    members()
        .search(describe().member("service_name", "services").member("cluster_arn", "cluster"))
        .status(STATUS)
        .members(&[("id", "serviceArn"), ("iam_role", "roleArn"), ("task_sets.arn", "taskSetArn")])
}

fn describe() -> Call {
    super::with_tags("DescribeServices").at("services")
}

fn members() -> Definition {
    let document = |text: &Value| serde_json::from_str(text.text()).unwrap_or_default();
    // AWS gives `CPU` and `MEMORY` in upper case.
    let field = |held: &Json| match held.text("") {
        resource @ ("CPU" | "MEMORY") => resource.to_lowercase().into(),
        other => other.into(),
    };
    super::definition()
        .member("arn", "serviceArn")
        .member("load_balancer.elb_name", "loadBalancerName")
        .member("ordered_placement_strategy", "placementStrategy")
        .convert("ordered_placement_strategy.field", Value::to_json, field)
        .convert(HOOK_DETAILS, document, |details| details.to_string().into())
        .with(super::networked)
}

fn deployment_members(definition: Definition) -> Definition {
    definition
        .members(&[
            ("alarms", "deploymentConfiguration.alarms"),
            ("deployment_circuit_breaker", "deploymentConfiguration.deploymentCircuitBreaker"),
            ("deployment_maximum_percent", "deploymentConfiguration.maximumPercent"),
            ("deployment_minimum_healthy_percent", "deploymentConfiguration.minimumHealthyPercent"),
            (CONNECT, "deployments.serviceConnectConfiguration"),
            ("volume_configuration", "deployments.volumeConfigurations"),
            ("vpc_lattice_configurations", "deployments.vpcLatticeConfigurations"),
        ])
        .member(
            "service_connect_configuration.service.tls.issuer_cert_authority",
            "issuerCertificateAuthority",
        )
        .member("volume_configuration.managed_ebs_volume.size_in_gb", "sizeInGiB")
}

/// Some settings show only in deployments. Those of the primary one are the service's.
async fn with_one_deployments_settings(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("DescribeServices", input).await?;
    edit_each(&mut reply, "services.deployments", &mut |deployment| {
        if deployment["status"] != "PRIMARY" {
            for member in ["serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations"]
            {
                deployment[member] = Json::Null;
            }
        }
    });
    Ok(reply)
}

fn parse_import(id: &str) -> Result<Value> {
    match short_name(id).split_once('/') {
        Some((cluster, name)) if !cluster.is_empty() && !name.is_empty() && !name.contains('/') => {
            Ok(json!({"cluster": cluster, "name": name}).into())
        }
        _ => Err(Error::Failed(format!("{id:?} is not CLUSTER/NAME."))),
    }
}

fn spelled_as_before(cx: &Context) -> Value {
    let spelled =
        |attribute, member| (attribute, spelled_like(cx.prior.get(attribute), cx.found.text(member)));
    let mut names = Value::object([
        ("id", cx.found.text("serviceArn").into()),
        spelled("cluster", "clusterArn"),
        spelled("iam_role", "roleArn"),
        spelled("task_definition", "taskDefinition"),
    ]);
    let is_import = !cx.creating && Arn::parse(cx.prior.get("id").text()).is_none();
    if is_import {
        names.insert("cluster", cx.found.text("clusterArn"));
    }
    let role = names.get("iam_role").text();
    if role.contains('/') && Arn::parse(role).is_none() {
        names.insert("iam_role", format!("/{role}"));
    }
    // A family without a revision means its latest, which is what a write has just been given.
    let family = names.get("task_definition").text().rsplit_once(':').map(|(family, _)| family);
    if !cx.config.is_null() && family == Some(cx.prior.get("task_definition").text()) {
        names.insert("task_definition", cx.prior.get("task_definition"));
    }
    names
}

/// To AWS, Service Connect that is turned off is the same as none. It returns a namespace's ARN for its name.
fn service_connect(cx: &Context) -> Value {
    let (earlier, mut held) = (cx.prior.get(CONNECT), cx.get(CONNECT).first().clone());
    if !held.get("enabled").is_true() {
        return if earlier.at("enabled").is_true() { Value::List(Vec::new()) } else { earlier.clone() };
    }
    let namespace = earlier.at("namespace");
    if namespace.is_set()
        && Arn::parse(namespace.text()).is_none()
        && Arn::parse(held.get("namespace").text()).is_some()
    {
        held.insert("namespace", namespace);
    }
    Value::List(vec![held])
}

/// Unless it is forced, AWS deletes only a service that wants no tasks.
async fn scale_in(cx: Context) -> Result<()> {
    if cx.get("force_delete").is_true() || cx.text("scheduling_strategy") == "DAEMON" {
        return Ok(());
    }
    cx.run(&call("UpdateService").with("desiredCount", 0).tolerate("ServiceNotActiveException"))
        .await
        .map(drop)
}
