//! `aws_route_table_association`.

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Status, Unique, call, ids, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::ec2::describe::filtered;

const AT: &str = "RouteTables.Associations";
const ID: &str = "RouteTableAssociationId";
const BY_ID: &str = "association.route-table-association-id";

pub fn define() -> Definition {
    let by_target = [("association.subnet-id", "subnet_id"), ("association.gateway-id", "gateway_id")];
    let namesakes = associations().filters(&by_target).keeping(|cx, held| {
        has_target(held, cx.text("subnet_id")) || has_target(held, cx.text("gateway_id"))
    });
    Definition::new(crate::ec2::service())
        .identified_by("AssociationId")
        .imported_by(check_import)
        .unlocated()
        .unique(Unique::refused(&["subnet_id", "gateway_id"], "Resource.AlreadyAssociated", namesakes))
        .holds_no_data()
        .gone_on(&["InvalidAssociationID.NotFound"])
        .status(Status {
            at: "AssociationState.State",
            // Some partitions report no state.
            ready: &["associated", ""],
            failed: &["failed"],
            gone: &["disassociated"],
            reason_at: "AssociationState.StatusMessage",
        })
        .create(call("AssociateRouteTable").retry_on("InvalidRouteTableID.NotFound", minutes(2)))
        .read(associations().adjust(&["id"], ask).keeping(is_it))
        .in_bulk(
            Bulk::in_parent("DescribeRouteTables", AT, asked, |held| held.text(ID).into())
                .listed("MaxResults", 100),
        )
        .listed_by(associations())
        .listed_if(&[], |_, held| held["Main"] != true)
        .listed_as(|_, held| Value::object([("id", held.text(ID).into())]))
        .update(
            call("ReplaceRouteTableAssociation")
                .sends(&["route_table_id"])
                .renames("NewAssociationId")
                .then_wait(),
        )
        .delete(call("DisassociateRouteTable").then_wait())
        .member("id", ID)
}

fn associations() -> Call {
    call("DescribeRouteTables").at(AT)
}

/// The import id serves as the `id` until the first read has found the real one.
fn check_import(id: &str) -> Result<Value> {
    ids::split(&["subnet_or_gateway_id", "route_table_id"], "/")(id)?;
    Ok(Value::object([("id", id.into())]))
}

fn ask(cx: &Context, input: &mut Json) {
    *input = match cx.id().split_once('/') {
        Some((_, table)) => filtered(&[("route-table-id", table)]),
        None => filtered(&[(BY_ID, cx.id())]),
    };
}

fn asked(_: &Context, input: &Json) -> Option<(Json, String)> {
    (input.text("Filters.Name") == BY_ID).then(|| (json!({}), input.text("Filters.Values").to_owned()))
}

fn is_it(cx: &Context, held: &Json) -> bool {
    cx.id().split_once('/').map_or(held[ID] == cx.id(), |(target, _)| has_target(held, target))
}

fn has_target(held: &Json, target: &str) -> bool {
    held["SubnetId"] == target || held["GatewayId"] == target
}
