//! `aws_ecs_express_gateway_service`.

use std::time::Duration;

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::changes::in_earlier_order;
use crate::common::input::fill_in;

const CONTAINER: &str = "primary_container";
const NETWORK: &str = "network_configuration";
const NOT_FOUND: &[&str] = &[
    "ResourceNotFoundException",
    "InvalidParameterException: Resource not found",
    "ServiceNotActiveException: INACTIVE",
    super::NO_CLUSTER,
    super::NO_SERVICE,
];
const SETTINGS: &[&str] = &[
    "cpu",
    "execution_role_arn",
    "health_check_path",
    "memory",
    NETWORK,
    CONTAINER,
    "scaling_target",
    "task_role_arn",
];
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(30)), ("update", minutes(30)), ("delete", minutes(20))];

pub fn define() -> Definition {
    let describe =
        super::with_tags("DescribeExpressGatewayService").at("service").under("activeConfigurations");
    let namesake = call("DescribeServices")
        .at("services")
        .sends(&["cluster", "service_name"])
        .member("service_name", "services")
        .keeping(|_, service| service["status"] != "INACTIVE")
        .via(&[], namesakes);
    let update = call("UpdateExpressGatewayService").sends_whole(SETTINGS).adjust(&[], clear_removed);
    super::tagged_by("service_arn")
        .planned_by(Rules::default().times_out_after(TIMEOUTS))
        .identified_as("service_arn", "serviceArn")
        .located_by("service_arn")
        .unique(Unique::refused(&["service_name"], "InvalidParameterException: not idempotent", namesake))
        .holds_no_data()
        .gone_on(NOT_FOUND)
        .status(Status {
            at: "status.statusCode",
            ready: &["ACTIVE"],
            gone: &["INACTIVE"],
            reason_at: "status.statusReason",
            ..Status::default()
        })
        .create(
            call("CreateExpressGatewayService")
                .at("service")
                .blocked_by("InvalidParameterException: Draining"),
        )
        .after_create(&[], |cx| wait_for_revision(cx, Json::Null))
        .read(describe.via(&[], newest_first))
        .side_read_with(&[NETWORK], without_managed_groups)
        .update_with(&["cluster"], refuse_to_move)
        .update(update.via(&[], revise))
        .delete(
            call("DeleteExpressGatewayService").tolerate("ServiceNotActiveException: DRAINING").then_wait(),
        )
        .derive("cluster", |cx| super::spelled_like(cx.prior.get("cluster"), cx.found.text("cluster")))
        .derive(CONTAINER, in_written_order)
        .local(&["wait_for_steady_state"])
        .imported_with("wait_for_steady_state", false)
}

/// Without a name, AWS makes one up.
async fn namesakes(cx: Context, input: Json) -> Result<Json> {
    if cx.get("service_name").is_set() { cx.call("DescribeServices", input).await } else { Ok(Json::Null) }
}

/// While a deployment runs, the old configuration is active too.
async fn newest_first(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("DescribeExpressGatewayService", input).await?;
    if let Some(Json::Array(active)) = reply.pointer_mut("/service/activeConfigurations") {
        active.sort_by_key(|it| std::cmp::Reverse(it.text("createdAt").parse::<jiff::Timestamp>().ok()));
    }
    Ok(reply)
}

/// The peer plans this as an update, and then ignores it.
async fn refuse_to_move(cx: Context) -> Result<()> {
    if super::short_name(cx.text("cluster")) == super::short_name(cx.prior.get("cluster").text()) {
        return Ok(());
    }
    Err(Error::failed(
        "AWS cannot move a service to another cluster. Undo the change, or apply with -replace.",
    ))
}

fn clear_removed(cx: &Context, input: &mut Json) {
    for member in ["command", "environment", "secrets"] {
        fill_in(input, "primaryContainer", member, json!([]));
    }
    if cx.changed("task_role_arn") {
        input["taskRoleArn"] = cx.text("task_role_arn").into();
    }
}

async fn revise(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("UpdateExpressGatewayService", input).await?;
    wait_for_revision(cx, reply.at("service.targetConfiguration.serviceRevisionArn").clone()).await?;
    Ok(reply)
}

/// Waits until the revision shows, and if asked until it is deployed. Null stands for the first.
async fn wait_for_revision(mut cx: Context, revision: Json) -> Result<()> {
    let is_it = |arn: &Json| revision.is_null() || *arn == revision;
    let shows =
        |service: &Json| Ok(service.all("activeConfigurations.serviceRevisionArn").into_iter().any(is_it));
    cx.wait_until("the new configuration", shows).await?;
    let mut patience = cx.patience("a steady state");
    let which = json!({"service": cx.id(), "cluster": cx.found["cluster"]});
    while cx.get("wait_for_steady_state").is_true() {
        let listed = cx.call("ListServiceDeployments", which.clone()).await?;
        let ours =
            listed.all("serviceDeployments").into_iter().find(|it| is_it(&it["targetServiceRevisionArn"]));
        match ours.map(|it| (it.text("status"), it.text("statusReason"))) {
            Some(("SUCCESSFUL", _)) => break,
            Some((status, reason)) if status == "STOPPED" || status.starts_with("ROLLBACK") => {
                return Err(Error::Failed(format!("The deployment became {status}. AWS's reason: {reason}")));
            }
            _ => patience.pause().await?,
        }
    }
    Ok(())
}

/// AWS adds a security group of its own to those that it is given.
async fn without_managed_groups(cx: Context) -> Result<Value> {
    let mut network = cx.get(NETWORK).first().clone();
    let (held, earlier) =
        (network.get("security_groups").items(), cx.prior.at(NETWORK).at("security_groups"));
    let added: Vec<&str> = held.iter().filter(|id| !earlier.items().contains(id)).map(Value::text).collect();
    if added.is_empty() {
        return Ok(Value::Null);
    }
    let filters =
        json!([{"Name": "group-id", "Values": added}, {"Name": "tag:AmazonECSManaged", "Values": ["true"]}]);
    let managed = match cx.send(&call("DescribeSecurityGroups").of("ec2"), json!({"Filters": filters})).await
    {
        Err(error) if error.is_denied() => Json::Null,
        reply => reply?,
    };
    let is_managed = |id: &Value| managed.all("SecurityGroups.GroupId").iter().any(|it| **it == id.text());
    let own: Value = held.iter().filter(|id| !is_managed(id)).collect();
    network.insert("security_groups", if own.is_zero() && earlier.is_null() { Value::Null } else { own });
    Ok(Value::object([(NETWORK, Value::List(vec![network]))]))
}

/// AWS returns variables and secrets in an order of its own.
fn in_written_order(cx: &Context) -> Value {
    let mut container = cx.get(CONTAINER).first().clone();
    if container.is_null() {
        return cx.prior.get(CONTAINER).clone();
    }
    for block in ["environment", "secret"] {
        let name = |item: &Value| item.get("name").clone();
        let mut items = container.get(block).items().to_vec();
        items.sort_by_key(name);
        container
            .insert(block, in_earlier_order(&Value::List(items), cx.prior.get(CONTAINER).at(block), name));
    }
    Value::List(vec![container])
}
