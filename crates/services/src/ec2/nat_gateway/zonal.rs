//! A NAT gateway in one subnet, which has a primary address and perhaps secondary ones.

use engine::{Context, JsonExt, Result};
use planner::Draft;
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::addresses::{self, texts};

const ALLOCATIONS: &str = "secondary_allocation_ids";
const COUNT: &str = "secondary_private_ip_address_count";
const PRIVATE_IPS: &str = "secondary_private_ip_addresses";
pub const ATTRIBUTES: &[&str] = &[
    "allocation_id",
    "association_id",
    "network_interface_id",
    "private_ip",
    "public_ip",
    ALLOCATIONS,
    COUNT,
    PRIVATE_IPS,
];

pub fn attributes(cx: &Context) -> Value {
    let mut secondary = addresses::held(&cx.found);
    let position = secondary.iter().position(|address| address["IsPrimary"] == true);
    let primary = if secondary.is_empty() { &Json::Null } else { secondary.remove(position.unwrap_or(0)) };
    let of_secondary = |member| secondary.iter().flat_map(|address| address.all(member)).collect::<Vec<_>>();
    json!({
        "allocation_id": primary.text("AllocationId"),
        "association_id": primary.text("AssociationId"),
        "network_interface_id": primary.text("NetworkInterfaceId"),
        "private_ip": primary.text("PrivateIp"),
        "public_ip": primary.text("PublicIp"),
        ALLOCATIONS: of_secondary("AllocationId"),
        COUNT: secondary.len(),
        PRIVATE_IPS: of_secondary("PrivateIp"),
    })
    .into()
}

/// New addresses come first, so that the gateway never has fewer ports than before or after.
pub async fn change(cx: Context) -> Result<()> {
    let private_ips = if cx.is_configured(PRIVATE_IPS) { cx.added(PRIVATE_IPS) } else { Vec::new() };
    let mut input = json!({"PrivateIpAddresses": (!private_ips.is_empty()).then(|| texts(&private_ips))});
    if cx.text("connectivity_type") == "private" {
        addresses::add(&cx, "AssignPrivateNatGatewayAddress", input, "PrivateIp", &private_ips).await?;
        return addresses::unassign(&cx, &cx.removed(PRIVATE_IPS)).await;
    }
    let allocations = cx.added(ALLOCATIONS);
    input["AllocationIds"] = texts(&allocations);
    addresses::add(&cx, "AssociateNatGatewayAddress", input, "AllocationId", &allocations).await?;
    addresses::disassociate(&cx, &cx.removed(ALLOCATIONS)).await
}

pub fn plan(draft: &mut Draft) -> Result<(), Diagnostic> {
    if !draft.is_create() && draft.get("connectivity_type").text() == "public" && draft.changed(ALLOCATIONS) {
        draft.set(COUNT, Value::Unknown);
        draft.do_not_replace(COUNT);
        if draft.config.get(PRIVATE_IPS).is_null() {
            draft.set(PRIVATE_IPS, Value::Unknown);
        }
    }
    Ok(())
}
