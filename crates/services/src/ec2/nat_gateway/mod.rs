//! `aws_nat_gateway`, and its data sources.

mod addresses;
mod regional;
mod zonal;

use engine::{Context, Definition, Status, Unique, call};
use planner::{Draft, Rules, When, checks, is};
use tfplugin::{Diagnostic, Value};

use super::describe::Described;

const GATEWAYS: Described =
    Described { operation: "DescribeNatGateways", id: "NatGateways.NatGatewayId", filter: "" };
const REGIONAL: When = is("availability_mode", &["regional"]);

pub fn define() -> Definition {
    GATEWAYS
        .resource()
        .planned_by(rules())
        .unlocated()
        .tagged_as("natgateway")
        .unique(Unique::ByToken)
        .gone_on(&["NatGatewayNotFound", "InvalidNatGatewayID.NotFound"])
        .status(Status {
            at: "State",
            ready: &["available"],
            // AWS deletes a failed gateway itself.
            gone: &["deleted", "failed"],
            reason_at: "FailureMessage",
            ..Status::default()
        })
        .create(call("CreateNatGateway").at("NatGateway"))
        .after_create(&[], addresses::wait_until_settled)
        .update_with(&["secondary_allocation_ids", "secondary_private_ip_addresses"], zonal::change)
        .update_with(&["availability_zone_address"], regional::change)
        .delete(call("DeleteNatGateway").then_wait())
        .member("private_ip", "PrivateIpAddress")
        .derive_several(zonal::ATTRIBUTES, |cx| unless(cx, REGIONAL, zonal::attributes))
        .derive_several(regional::ATTRIBUTES, |cx| unless(cx, REGIONAL.not(), regional::attributes))
}

pub fn lookup() -> Definition {
    let filters = [("state", "state"), ("subnet-id", "subnet_id"), ("vpc-id", "vpc_id")];
    define().as_data_source().search(GATEWAYS.search().filters(&filters))
}

pub fn plural() -> Definition {
    GATEWAYS.plural(&[("vpc-id", "vpc_id")])
}

fn unless(cx: &Context, other_mode: When, attributes: fn(&Context) -> Value) -> Value {
    if other_mode.holds(&cx.object) { Value::Null } else { attributes(cx) }
}

fn rules() -> Rules {
    Rules::default()
        .check("private_ip", checks::ipv4_address)
        .ignore_if("availability_zone_address", regional::are_same_zones)
        .rule(check_connectivity)
        .rule(zonal::plan)
        .rule(regional::plan)
}

fn check_connectivity(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (connectivity, unsupported): (_, &[&str]) = match draft.get("connectivity_type").text() {
        "private" => ("private", &["allocation_id", "secondary_allocation_ids"]),
        "public" => ("public", &["secondary_private_ip_address_count"]),
        _ => return Ok(()),
    };
    let is_given =
        |name: &&&str| draft.config.get(name).is_set() || *draft.config.get(name) == Value::from(0);
    match unsupported.iter().find(is_given) {
        Some(name) => Err(checks::invalid(name, format!("A {connectivity} NAT gateway takes no {name}."))),
        None => Ok(()),
    }
}
