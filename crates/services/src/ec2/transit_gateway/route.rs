//! `aws_ec2_transit_gateway_route`, and the data source of a table's routes.

use engine::{Call, Context, Definition, JsonExt, Status, Unique, call};
use planner::checks;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{ATTACHMENT, NO_TABLE, TABLE, not_empty};
use crate::ec2::{cidr, filtered};

const DESTINATION: &str = "destination_cidr_block";
const KEY: &[&str] = &[TABLE, DESTINATION];

pub fn define() -> Definition {
    let find = || search().adjust(&[], ask).keeping(is_it);
    let rules =
        not_empty(&[ATTACHMENT, TABLE]).check(DESTINATION, checks::cidr).same_when(DESTINATION, cidr::same);
    Definition::new(crate::ec2::service())
        .planned_by(rules)
        .joined_key(KEY, "_")
        .unlocated()
        .unique(Unique::refused(&[DESTINATION, TABLE], "RouteAlreadyExists", find()))
        .holds_no_data()
        .gone_on(&[NO_TABLE, "InvalidRoute.NotFound"])
        .status(Status {
            at: "State",
            ready: &["active", "blackhole"],
            gone: &["deleted"],
            ..Status::default()
        })
        .create(call("CreateTransitGatewayRoute").at("Route"))
        .read(find())
        .delete(call("DeleteTransitGatewayRoute").then_wait())
        .derive(ATTACHMENT, |cx| cx.found.text("TransitGatewayAttachments.TransitGatewayAttachmentId").into())
        .derive("blackhole", |cx| cx.found.all("TransitGatewayAttachments").is_empty().into())
}

pub fn plural() -> Definition {
    Definition::new(crate::ec2::service())
        .planned_by(not_empty(&[TABLE]))
        .search_all(search())
        .derive("id", |cx| cx.get(TABLE).clone())
        .derive("routes", |cx| cx.found.all("").into_iter().map(listed).collect())
}

fn search() -> Call {
    call("SearchTransitGatewayRoutes").at("Routes")
}

fn ask(cx: &Context, input: &mut Json) {
    let destination = cidr::canonical(cx.text(DESTINATION));
    input["Filters"] =
        filtered(&[("route-search.exact-match", &destination), ("type", "static")])["Filters"].take();
}

fn is_it(cx: &Context, route: &Json) -> bool {
    cidr::canonical(route.text("DestinationCidrBlock")) == cidr::canonical(cx.text(DESTINATION))
}

fn listed(route: &Json) -> Value {
    json!({
        DESTINATION: route.text("DestinationCidrBlock"),
        "prefix_list_id": route.text("PrefixListId"),
        "state": route.text("State"),
        "transit_gateway_route_table_announcement_id": route.text("TransitGatewayRouteTableAnnouncementId"),
        "type": route.text("Type"),
    })
    .into()
}
