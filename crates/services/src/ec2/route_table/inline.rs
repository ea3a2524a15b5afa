//! The routes and the propagating gateways that a table's own resource lists.

use engine::{Call, Context, JsonExt, Result, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::routes::{self, Route};

pub const ATTRIBUTES: &[&str] = &["propagating_vgws", "route"];

/// Removes whatever the table had that is not configured.
pub async fn set_first(mut cx: Context) -> Result<()> {
    let held = cx.found.clone();
    let mut listed = held.all("Routes");
    listed.retain(|route| !routes::is_kept_by_aws(route));
    let blocks: Vec<Value> = listed.into_iter().map(as_block).collect();
    let gateways: Value = held.all("PropagatingVgws.GatewayId").into_iter().collect();
    cx.prior = Value::object([("propagating_vgws", gateways), ("route", Value::List(blocks))]).into();
    change_propagation(cx.clone()).await?;
    change_routes(cx).await
}

pub async fn change_propagation(cx: Context) -> Result<()> {
    let input = |gateway: &Value| json!({"RouteTableId": cx.id(), "GatewayId": gateway.text()});
    for gateway in cx.removed("propagating_vgws") {
        cx.call("DisableVgwRoutePropagation", input(gateway)).await?;
    }
    for gateway in cx.added("propagating_vgws") {
        cx.send(&enable_propagation(), input(gateway)).await?;
    }
    Ok(())
}

pub fn enable_propagation() -> Call {
    call("EnableVgwRoutePropagation").retry_on("Gateway.NotAttached", minutes(2))
}

/// A destination that stays is given its new target in one step, so that its traffic is never dropped.
pub async fn change_routes(cx: Context) -> Result<()> {
    let new = cx.get("route").items().iter().map(Route::in_block).collect::<Result<Vec<_>>>()?;
    // A route to a kind of target that the schema lacks has none, and is left alone.
    let old: Vec<Route> = cx.prior.get("route").items().iter().flat_map(Route::in_block).collect();
    for route in &new {
        match old.iter().find(|earlier| earlier.has_destination_of(route)) {
            Some(earlier) if earlier.target == route.target => {}
            // AWS made it with the table.
            None if route.is_local() => {}
            None => drop(
                cx.send(&routes::create().repeat_gives("RouteAlreadyExists"), route.input(cx.id())).await?,
            ),
            Some(_) => drop(cx.call("ReplaceRoute", route.input(cx.id())).await?),
        }
    }
    for route in old.iter().filter(|route| !route.is_local()) {
        if !new.iter().any(|kept| kept.has_destination_of(route)) {
            route.delete(&cx, cx.id()).await?;
        }
    }
    Ok(())
}

/// A route that is as it was written keeps its form. The local route shows only if it was written.
pub async fn read_routes(cx: Context) -> Result<Value> {
    let mut blocks = Vec::new();
    for held in cx.found.all("Routes").into_iter().filter(|held| !routes::is_kept_by_aws(held)) {
        let mut written = cx
            .prior
            .get("route")
            .items()
            .iter()
            .filter_map(|block| Some((block, Route::in_block(block).ok()?)));
        match written.find(|(_, route)| routes::leads_to(held, route.destination.1)) {
            Some((block, route)) if routes::has_target(held, route.target.1) => blocks.push(block.clone()),
            None if held["GatewayId"] == "local" || is_of_a_service(&cx, held).await? => {}
            _ => blocks.push(as_block(held)),
        }
    }
    Ok(Value::object([("route", Value::List(blocks))]))
}

/// A route to an instance is known by its network interface.
fn as_block(held: &Json) -> Value {
    let mut block = routes::as_block(held);
    block.insert("instance_id", "");
    block
}

/// Services such as FSx route to interfaces that they attach to instances of their own.
pub async fn is_of_a_service(cx: &Context, held: &Json) -> Result<bool> {
    if ["", cx.found.text("OwnerId")].contains(&held.text("InstanceOwnerId")) {
        return Ok(false);
    }
    let describe = call("DescribeNetworkInterfaces").tolerate("InvalidNetworkInterfaceID.NotFound");
    match cx.send(&describe, json!({"NetworkInterfaceIds": [held["NetworkInterfaceId"]]})).await {
        Ok(reply) => {
            let interface = reply.at("NetworkInterfaces");
            Ok(!["", interface.text("OwnerId")].contains(&interface.text("Attachment.InstanceOwnerId")))
        }
        Err(error) if error.is_denied() => Ok(false),
        Err(error) => Err(error),
    }
}
