//! `aws_route`, and its data source.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::{Rules, When, checks, is};
use serde_json::Value as Json;
use tfplugin::Value;

use super::routes::{self, DESTINATIONS, Route};
use super::{NOT_FOUND, TABLES};
use crate::common::hash;
use crate::ec2::cidr;

const KEY: &[&str] = &["route_table_id", DESTINATIONS[0].1, DESTINATIONS[1].1, DESTINATIONS[2].1];
const TARGETS: &[&str] = &[
    "carrier_gateway_id",
    "core_network_arn",
    "egress_only_gateway_id",
    "gateway_id",
    "local_gateway_id",
    "nat_gateway_id",
    "network_interface_id",
    "transit_gateway_id",
    "vpc_endpoint_id",
    "vpc_peering_connection_id",
];
/// It came with the table, and goes only with it, whatever its target is now.
const IS_LOCAL: When = is("origin", &["CreateRouteTable"]);

pub fn define() -> Definition {
    let find = || in_table().keeping(is_it);
    Definition::new(crate::ec2::service())
        .planned_by(rules())
        .keyed_by(KEY, compose_id, parse_import)
        .unlocated()
        .unique(Unique::refused(KEY, "RouteAlreadyExists", find()))
        .holds_no_data()
        .gone_on(NOT_FOUND)
        .create(routes::create().adjust(TARGETS, add_target))
        .read(find())
        .in_bulk(TABLES.bulk())
        .listed_by(in_table())
        .listed_if(&[], |_, route| route["GatewayId"] != "local" && !routes::is_kept_by_aws(route))
        .listed_as(key_of)
        .update(call("ReplaceRoute").sends(TARGETS).adjust(TARGETS, add_target))
        .delete(routes::delete().then_wait().when(IS_LOCAL.not()))
        .derive_several(TARGETS, target)
}

pub fn lookup() -> Definition {
    Definition::new(crate::ec2::service())
        .search(in_table().keeping(meets_arguments).implies(&KEY[1..]).implies(&TARGETS[..8]))
        .local(&["instance_id", "vpc_peering_connection_id"])
        .member("egress_only_gateway_id", "EgressOnlyInternetGatewayId")
        .derive("instance_id", |cx| cx.found.text("InstanceId").into())
        .derive("id", |cx| compose_id(&cx.object).into())
}

fn in_table() -> Call {
    call("DescribeRouteTables").at("RouteTables.Routes")
}

/// The member and the value.
fn destination(route: &Value) -> (&'static str, &str) {
    let set = DESTINATIONS.into_iter().find(|(_, name, _)| route.get(name).is_set());
    set.map(|(_, name, member)| (member, route.get(name).text())).unwrap_or_default()
}

/// A propagated route may have the same destination.
fn is_it(cx: &Context, held: &Json) -> bool {
    !routes::is_propagated(held) && routes::leads_to(held, destination(&cx.object).1)
}

fn meets_arguments(cx: &Context, held: &Json) -> bool {
    let destinations = DESTINATIONS.map(|(_, name, member)| (name, member));
    let agrees = |(name, member): &(&str, &str)| !cx.get(name).is_set() || held[member] == cx.text(name);
    !routes::is_kept_by_aws(held) && destinations.iter().chain(&routes::TARGETS).all(agrees)
}

/// Only to match the peer.
fn compose_id(route: &Value) -> String {
    let checksum = hash::of(destination(route).1);
    format!("r-{}{checksum}", route.get("route_table_id").text())
}

fn parse_import(id: &str) -> Result<Value> {
    let halves =
        id.split_once('_').filter(|(table, destination)| !table.is_empty() && !destination.is_empty());
    let (table, destination) =
        halves.ok_or_else(|| Error::Failed(format!("{id:?} is not ROUTETABLEID_DESTINATION.")))?;
    let attribute = match destination {
        _ if destination.contains(':') => "destination_ipv6_cidr_block",
        _ if destination.contains('.') => "destination_cidr_block",
        _ => "destination_prefix_list_id",
    };
    Ok(Value::object([("route_table_id", table.into()), (attribute, destination.into())]))
}

fn key_of(cx: &Context, held: &Json) -> Value {
    let mut key = Value::object(DESTINATIONS.map(|(_, name, member)| (name, held.text(member).into())));
    key.insert("route_table_id", cx.get("route_table_id"));
    key
}

/// A network interface that is not configured is only what AWS reported of the earlier target.
fn add_target(cx: &Context, input: &mut Json) {
    let is_chosen = |name| cx.get(name).is_set() && cx.is_configured(name);
    if let Some((name, member)) = routes::TARGETS.into_iter().find(|(name, _)| is_chosen(name)) {
        let route = Route { destination: destination(&cx.object), target: (member, cx.text(name)) };
        *input = route.input(cx.text("route_table_id"));
    }
}

fn target(cx: &Context) -> Value {
    let mut target = routes::target_attributes(&cx.found);
    let gateway = cx.prior.get("gateway_id").text();
    if routes::has_target(&cx.found, gateway) {
        for name in TARGETS {
            if target.get(name).text() == gateway {
                target.insert(name, "");
            }
        }
        target.insert("gateway_id", gateway);
    }
    target
}

fn rules() -> Rules {
    Rules::default()
        .check("destination_cidr_block", checks::ipv4_cidr)
        .check("destination_ipv6_cidr_block", checks::ipv6_cidr)
        .same_when("destination_ipv6_cidr_block", cidr::same)
}
