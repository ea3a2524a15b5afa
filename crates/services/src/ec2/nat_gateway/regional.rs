//! A NAT gateway that spans a VPC's zones, with addresses that either AWS or the configuration chooses.

use std::collections::BTreeMap;

use engine::{Context, JsonExt, Result};
use planner::{Change, Draft, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::addresses::{self, texts};

const ZONES: &str = "availability_zone_address";
const AUTO_MODE: &str = "regional_nat_gateway_auto_mode";
pub const ATTRIBUTES: &[&str] = &[ZONES, AUTO_MODE, "regional_nat_gateway_address"];

pub fn attributes(cx: &Context) -> Value {
    let is_automatic = cx.found["AutoProvisionZones"] == "enabled";
    let address = |held: &Json| {
        json!({
            "allocation_id": held["AllocationId"],
            "association_id": held["AssociationId"],
            "availability_zone": held["AvailabilityZone"],
            "availability_zone_id": held["AvailabilityZoneId"],
            "network_interface_id": held["NetworkInterfaceId"],
            "public_ip": held["PublicIp"],
            "status": held["Status"],
        })
    };
    let addresses: Json = cx.found.all("NatGatewayAddresses").into_iter().map(address).collect();
    json!({
        ZONES: if is_automatic { Vec::new() } else { zones(cx) },
        AUTO_MODE: cx.found["AutoProvisionZones"],
        "regional_nat_gateway_address": addresses,
    })
    .into()
}

fn zones(cx: &Context) -> Vec<Json> {
    let mut by_zone: BTreeMap<(&str, &str), Vec<&Json>> = BTreeMap::new();
    for address in addresses::held(&cx.found) {
        let zone = (address.text("AvailabilityZone"), address.text("AvailabilityZoneId"));
        by_zone.entry(zone).or_default().push(&address["AllocationId"]);
    }
    let block = |((name, id), allocations)| {
        json!({
            "availability_zone": name,
            "availability_zone_id": id,
            "allocation_ids": allocations,
        })
    };
    by_zone.into_iter().map(block).collect()
}

/// New addresses come first, so that a zone that stays is never without one. One that moves must leave first.
pub async fn change(mut cx: Context) -> Result<()> {
    cx.look().await?;
    let held = addresses::held(&cx.found);
    let lies_in = |address: &Json, zone: &Value| match zone.get("availability_zone").text() {
        "" => address["AvailabilityZoneId"] == zone.get("availability_zone_id").text(),
        name => address["AvailabilityZone"] == name,
    };
    let is_wanted = |address: &Json| {
        let lists_it =
            |zone: &Value| zone.get("allocation_ids").items().contains(&address.text("AllocationId").into());
        cx.get(ZONES).items().iter().any(|zone| lies_in(address, zone) && lists_it(zone))
    };
    let leaving: Vec<Value> =
        held.iter().filter(|it| !is_wanted(it)).map(|it| it.text("AllocationId").into()).collect();
    associate(&cx, |allocation| !held.iter().any(|address| address["AllocationId"] == allocation.text()))
        .await?;
    addresses::disassociate(&cx, &leaving.iter().collect::<Vec<_>>()).await?;
    associate(&cx, |allocation| leaving.contains(allocation)).await
}

async fn associate(cx: &Context, is_due: impl Fn(&Value) -> bool) -> Result<()> {
    for zone in cx.get(ZONES).items() {
        let due: Vec<&Value> = zone.get("allocation_ids").items().iter().filter(|it| is_due(it)).collect();
        let (member, place) = match zone.get("availability_zone").text() {
            "" => ("AvailabilityZoneId", zone.get("availability_zone_id").text()),
            name => ("AvailabilityZone", name),
        };
        let input = json!({"AllocationIds": texts(&due), member: place});
        addresses::add(cx, "AssociateNatGatewayAddress", input, "AllocationId", &due).await?;
    }
    Ok(())
}

/// A zone is written by its name or by its id, and read with both.
pub fn are_same_zones(zones: &Change) -> bool {
    let fits = |held: &Value, written: &Value| {
        let is_left_to_aws =
            |name| written.get(name).is_unknown() && written.get("availability_zone").is_set();
        let agrees =
            |name| written.get(name).is_zero() || is_left_to_aws(name) || written.get(name) == held.get(name);
        let (old, new) = (held.get("allocation_ids").items(), written.get("allocation_ids").items());
        let has_same_addresses = old.len() == new.len() && new.iter().all(|address| old.contains(address));
        let is_named =
            written.get("availability_zone").is_set() || written.get("availability_zone_id").is_set();
        is_named && has_same_addresses && agrees("availability_zone") && agrees("availability_zone_id")
    };
    let (old, new) = (zones.old.items(), zones.new.items());
    let is_each_held = new.iter().all(|written| old.iter().any(|held| fits(held, written)));
    !new.is_empty() && old.len() == new.len() && is_each_held
}

/// AWS cannot switch between choosing the addresses and being told them.
pub fn plan(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.get("availability_mode").text() != "regional" {
        return Ok(());
    }
    let is_unnamed =
        |zone: &Value| zone.get("availability_zone").is_zero() && zone.get("availability_zone_id").is_zero();
    if draft.changed(ZONES) && draft.config.get(ZONES).items().iter().any(is_unnamed) {
        return Err(checks::invalid(ZONES, "Each block needs availability_zone or availability_zone_id."));
    }
    if draft.is_create() {
        return Ok(());
    }
    let is_automatic = draft.config.get(ZONES).is_zero();
    if is_automatic != draft.prior.get(ZONES).is_zero() {
        draft.set(AUTO_MODE, if is_automatic { "enabled" } else { "disabled" });
        draft.replace(AUTO_MODE);
    }
    if draft.changed(ZONES) {
        draft.set("regional_nat_gateway_address", Value::Unknown);
    }
    Ok(())
}
