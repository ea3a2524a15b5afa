//! Adds and removes a NAT gateway's addresses, each of which takes a while.

use engine::{Context, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// The addresses that work, or soon will.
pub fn held(gateway: &Json) -> Vec<&Json> {
    let mut addresses = gateway.all("NatGatewayAddresses");
    addresses.retain(|address| address["Status"] != "failed");
    addresses
}

pub fn texts(values: &[&Value]) -> Json {
    values.iter().map(|value| value.text()).collect()
}

pub async fn wait_until_settled(mut cx: Context) -> Result<()> {
    cx.wait_until("its addresses to settle", |gateway| {
        Ok(held(gateway).iter().all(|address| ["succeeded", ""].contains(&address.text("Status"))))
    })
    .await
}

/// Makes a call that adds addresses, and waits for those whose `member` is one of `values`.
pub async fn add(
    cx: &Context,
    operation: &'static str,
    mut input: Json,
    member: &str,
    values: &[&Value],
) -> Result<()> {
    if values.is_empty() {
        return Ok(());
    }
    input["NatGatewayId"] = cx.id().into();
    cx.send(&call(operation).repeat_gives("Resource.AlreadyAssociated"), input).await?;
    let works = |gateway: &Json, value: &Value| {
        let mut all = gateway.all("NatGatewayAddresses");
        all.retain(|address| address[member] == value.text());
        match all.iter().find(|address| address["Status"] != "failed").or(all.first()) {
            Some(address) if address["Status"] == "failed" => {
                Err(Error::Failed(format!("{} failed: {}", value.text(), address.text("FailureMessage"))))
            }
            address => Ok(address.is_some_and(|address| address["Status"] == "succeeded")),
        }
    };
    let all_work =
        |gateway: &Json| values.iter().try_fold(true, |all, value| Ok(works(gateway, value)? && all));
    cx.clone().wait_until("the new addresses to work", all_work).await
}

/// Takes these Elastic IP addresses off the gateway.
pub async fn disassociate(cx: &Context, allocations: &[&Value]) -> Result<()> {
    let mut cx = cx.clone();
    cx.look().await?;
    let associations: Vec<Json> =
        among(&cx.found, "AllocationId", allocations).map(|it| it["AssociationId"].clone()).collect();
    if !associations.is_empty() {
        let input = json!({"NatGatewayId": cx.id(), "AssociationIds": associations});
        cx.send(&call("DisassociateNatGatewayAddress").repeat_gives("InvalidParameter"), input).await?;
    }
    wait_until_gone(&mut cx, "AllocationId", allocations).await
}

pub async fn unassign(cx: &Context, private_ips: &[&Value]) -> Result<()> {
    if private_ips.is_empty() {
        return Ok(());
    }
    let input = json!({"NatGatewayId": cx.id(), "PrivateIpAddresses": texts(private_ips)});
    cx.send(&call("UnassignPrivateNatGatewayAddress").repeat_gives("InvalidParameter"), input).await?;
    wait_until_gone(&mut cx.clone(), "PrivateIp", private_ips).await
}

async fn wait_until_gone(cx: &mut Context, member: &str, values: &[&Value]) -> Result<()> {
    cx.wait_until("the old addresses to drain", |gateway| Ok(among(gateway, member, values).next().is_none()))
        .await
}

fn among<'a>(gateway: &'a Json, member: &str, values: &[&Value]) -> impl Iterator<Item = &'a Json> {
    held(gateway)
        .into_iter()
        .filter(move |address| values.iter().any(|value| address[member] == value.text()))
}
