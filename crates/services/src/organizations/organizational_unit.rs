//! `aws_organizations_organizational_unit`, and its data sources.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

pub fn define() -> Definition {
    super::definition()
        .planned_by(rules())
        .identified_by("Id")
        .located_by_shared("arn")
        .unique(Unique::refused(
            &["name"],
            "DuplicateOrganizationalUnitException",
            children().sends(&["parent_id"]),
        ))
        .holds_data()
        .gone_on(&["OrganizationalUnitNotFoundException", super::NO_ORGANIZATION])
        .create(call("CreateOrganizationalUnit").at("OrganizationalUnit"))
        .read(call("DescribeOrganizationalUnit").at("OrganizationalUnit"))
        .side_read_with(&["parent_id"], super::parent)
        .side_read_with(&["accounts"], accounts)
        .update(call("UpdateOrganizationalUnit").sends(&["name"]))
        .delete(call("DeleteOrganizationalUnit"))
        .member("id", "OrganizationalUnitId")
}

pub fn lookup() -> Definition {
    let search = children().implies(&["name"]);
    super::definition().planned_by(rules()).search(search).picked_by(&["name"]).member("id", "Id")
}

pub fn plural() -> Definition {
    of_parent("ListOrganizationalUnitsForParent").member("children", "OrganizationalUnits")
}

pub fn child_accounts() -> Definition {
    of_parent("ListAccountsForParent")
}

fn of_parent(listing: &'static str) -> Definition {
    super::definition().search(call(listing)).derive("id", |cx| cx.get("parent_id").clone())
}

fn rules() -> Rules {
    Rules::default().check("parent_id", super::is_parent())
}

fn children() -> Call {
    call("ListOrganizationalUnitsForParent").at("OrganizationalUnits")
}

async fn accounts(cx: Context) -> Result<Value> {
    let reply = cx.call("ListAccountsForParent", json!({"ParentId": cx.id()})).await?;
    Ok(Value::object([("accounts", reply.all("Accounts").into_iter().map(super::listed_account).collect())]))
}
