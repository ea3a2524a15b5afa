//! Changes to the addresses and security groups of an instance's primary network interface.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::network::primary_interface;

pub fn declare(instance: Definition) -> Definition {
    instance
        .update_with(&["vpc_security_group_ids"], change_groups)
        .update_with(&["secondary_private_ips"], change_private_addresses)
        .update_with(&["ipv6_address_count"], change_ipv6_count)
        .update_with(&["enable_primary_ipv6"], enable_primary_ipv6)
}

/// Makes a call on the primary interface, with one member beside its id.
async fn change(cx: &Context, operation: &'static str, member: &str, value: Json) -> Result<()> {
    let interface = cx.prior.get("primary_network_interface_id").text();
    let mut request = call(operation);
    if operation.starts_with("Unassign") {
        request = request.repeat_gives("InvalidParameterValue");
    }
    cx.send(&request, json!({"NetworkInterfaceId": interface, member: value})).await.map(drop)
}

async fn change_groups(cx: Context) -> Result<()> {
    let groups = cx.get("vpc_security_group_ids");
    if !groups.is_set() {
        return Err(Error::failed("An instance needs at least one group in vpc_security_group_ids."));
    }
    change(&cx, "ModifyNetworkInterfaceAttribute", "Groups", groups.to_json()).await
}

async fn change_private_addresses(cx: Context) -> Result<()> {
    let changes = [
        ("UnassignPrivateIpAddresses", cx.removed("secondary_private_ips")),
        ("AssignPrivateIpAddresses", cx.added("secondary_private_ips")),
    ];
    for (operation, addresses) in changes {
        if !addresses.is_empty() {
            let addresses = addresses.into_iter().map(Value::to_json).collect();
            change(&cx, operation, "PrivateIpAddresses", addresses).await?;
        }
    }
    Ok(())
}

async fn change_ipv6_count(mut cx: Context) -> Result<()> {
    cx.look().await?;
    let mut held = primary_interface(&cx).unwrap_or(&Json::Null).all("Ipv6Addresses");
    let wanted = usize::try_from(cx.get("ipv6_address_count").int()).unwrap_or_default();
    if wanted > held.len() {
        let missing = json!(wanted - held.len());
        return change(&cx, "AssignIpv6Addresses", "Ipv6AddressCount", missing).await;
    }
    // A primary address cannot be given up.
    held.sort_by_key(|address| address["IsPrimaryIpv6"] != true);
    let spare: Vec<&Json> = held.iter().skip(wanted).map(|address| &address["Ipv6Address"]).collect();
    if spare.is_empty() {
        return Ok(());
    }
    change(&cx, "UnassignIpv6Addresses", "Ipv6Addresses", json!(spare)).await
}

/// Turning it off replaces the instance, so only turning it on comes here.
async fn enable_primary_ipv6(cx: Context) -> Result<()> {
    if !cx.get("enable_primary_ipv6").is_true() {
        return Ok(());
    }
    change(&cx, "ModifyNetworkInterfaceAttribute", "EnablePrimaryIpv6", json!(true)).await
}
