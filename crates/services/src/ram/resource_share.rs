//! `aws_ram_resource_share`.

use engine::{Bulk, Call, Context, Definition, Result, Status, Unique, call};
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

pub fn define() -> Definition {
    let permissions = call("ListResourceSharePermissions").reads(&["permission_arns"]);
    // AWS gives a share that names no permission its defaults.
    let rules =
        Rules::default().ignore_if("permission_arns", |change| change.old.is_set() && change.new.is_zero());
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("resourceShareArn")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::GONE])
        .status(Status {
            at: "status",
            ready: &["ACTIVE"],
            failed: &["FAILED"],
            gone: &["DELETED"],
            reason_at: "statusMessage",
        })
        .create(super::with_token("CreateResourceShare").at("resourceShare"))
        .read(describe().with("resourceOwner", "SELF"))
        .in_bulk(
            Bulk::by_ids("GetResourceShares", "resourceShares.resourceShareArn").listed("maxResults", 400),
        )
        .side_read(permissions.member("permission_arns", "permissions.arn"))
        .update(call("UpdateResourceShare").sends(&["allow_external_principals", "name"]))
        .delete(super::with_token("DeleteResourceShare").then_wait())
}

pub fn lookup() -> Definition {
    Definition::new(super::service())
        .identified_by("resourceShareArn")
        .search(describe())
        .narrow(prefer_living)
        .matching_tags()
        .member("filter", "tagFilters")
        .members_in("filter", &[("name", "tagKey"), ("values", "tagValues")])
        .side_read_with(&["resource_arns"], |cx: Context| async move {
            let arns = super::shared_resources(&cx, cx.text("resource_owner")).await?;
            Ok(Value::object([("resource_arns", arns)]))
        })
}

fn describe() -> Call {
    call("GetResourceShares").at("resourceShares")
}

/// A deleted share stays listed for hours, beside any new one of its name.
fn prefer_living(_: &Context, mut shares: Vec<Json>) -> Result<Vec<Json>> {
    if shares.iter().any(|share| share["status"] != "DELETED") {
        shares.retain(|share| share["status"] != "DELETED");
    }
    Ok(shares)
}
