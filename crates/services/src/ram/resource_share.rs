//! `aws_ram_resource_share`.

use engine::{Bulk, Call, Context, Definition, Status, Unique, call};
use planner::Rules;
use tfplugin::Value;

const STATUS: Status = Status {
    at: "status",
    ready: &["ACTIVE"],
    failed: &["FAILED"],
    gone: &["DELETED"],
    reason_at: "statusMessage",
};

pub fn define() -> Definition {
    let permissions = call("ListResourceSharePermissions").reads(&["permission_arns"]);
    // AWS gives a share that names no permission its defaults.
    let rules = Rules::default().kept_when_unset("permission_arns");
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("resourceShareArn")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::GONE])
        .status(STATUS)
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
        .status(STATUS)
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
