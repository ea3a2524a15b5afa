//! `aws_route_table` and `aws_default_route_table`, and their data sources.

pub mod association;
mod inline;
pub mod route;
mod routes;

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::cidr;
use super::describe::{Described, filtered, shared};
use super::takeover::{drop_other_tags, must_find};
pub use inline::enable_propagation;

pub const TABLES: Described =
    Described { operation: "DescribeRouteTables", id: "RouteTables.RouteTableId", filter: "route-table-id" };
pub const NOT_FOUND: &[&str] = &["InvalidRouteTableID.NotFound"];

pub fn define() -> Definition {
    common()
        .unique(Unique::ByToken)
        .create(call("CreateRouteTable").at("RouteTable"))
        .before_delete(disassociate_all)
        .delete(call("DeleteRouteTable").blocked_by("DependencyViolation").then_wait())
}

/// Takes over the table that AWS made with a VPC.
pub fn default() -> Definition {
    common()
        .unique(Unique::Upsert(&["default_route_table_id"]))
        .create(must_find(TABLES, "route table"))
        .after_create(&[], drop_other_tags)
        .imported_by_alias(is_vpc)
        .read(TABLES.call().adjust(&["id"], ask_for_default))
        .only_forgotten()
        .member("default_route_table_id", "RouteTableId")
}

pub fn lookup() -> Definition {
    let filters = [
        ("association.gateway-id", "gateway_id"),
        ("association.subnet-id", "subnet_id"),
        ("vpc-id", "vpc_id"),
    ];
    common()
        .as_data_source()
        .search(TABLES.search().filters(&filters))
        .side_read_with(&["routes"], routes)
        .unreadable(&["gateway_id", "subnet_id"])
}

pub fn plural() -> Definition {
    TABLES.plural(&[("vpc-id", "vpc_id")])
}

fn common() -> Definition {
    TABLES
        .resource()
        .planned_by(rules())
        .with(shared("route-table"))
        .gone_on(NOT_FOUND)
        .after_create(inline::ATTRIBUTES, inline::set_first)
        .update_with(&["propagating_vgws"], inline::change_propagation)
        .update_with(&["route"], inline::change_routes)
        .member("propagating_vgws", "PropagatingVgws.GatewayId")
        .side_read_with(&["route"], inline::read_routes)
}

/// An import names the VPC.
fn is_vpc(id: &str) -> bool {
    id.starts_with("vpc-")
}

fn ask_for_default(cx: &Context, input: &mut Json) {
    *input = match cx.id() {
        vpc if is_vpc(vpc) => filtered(&[("association.main", "true"), ("vpc-id", vpc)]),
        table => json!({"RouteTableIds": [table]}),
    };
}

async fn disassociate_all(cx: Context) -> Result<()> {
    let reply = cx.run(&TABLES.call()).await?;
    let disassociate = call("DisassociateRouteTable").tolerate("InvalidAssociationID.NotFound");
    for association in reply.all("RouteTables.Associations") {
        cx.send(&disassociate, json!({"AssociationId": association["RouteTableAssociationId"]})).await?;
    }
    Ok(())
}

async fn routes(cx: Context) -> Result<Value> {
    let mut blocks = Vec::new();
    for held in cx.found.all("Routes") {
        let is_aws_own = held["GatewayId"] == "local" || routes::is_kept_by_aws(held);
        if !is_aws_own && !inline::is_of_a_service(&cx, held).await? {
            blocks.push(routes::as_block(held));
        }
    }
    Ok(Value::object([("routes", Value::List(blocks))]))
}

fn rules() -> Rules {
    Rules::default()
        .check("route.cidr_block", checks::ipv4_cidr)
        .check("route.ipv6_cidr_block", checks::ipv6_cidr)
        .set_key_with("route", |route| {
            let mut key = route.clone();
            key.insert("ipv6_cidr_block", cidr::canonical(route.get("ipv6_cidr_block").text()));
            key
        })
}
