//! AWS Organizations.

mod account;
mod organization;
mod organizational_unit;
mod policy;
mod policy_attachment;

use std::time::Duration;

use engine::{Context, Definition, Entry, JsonExt, Result, Service, Tagging, data, minutes, resource};
use planner::checks::{Outcome, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub static TYPES: [Entry; 13] = [
    resource(&["aws_organizations_account"], account::define),
    data(&["aws_organizations_account"], account::lookup),
    resource(&["aws_organizations_organization"], organization::define),
    data(&["aws_organizations_organization"], organization::lookup),
    resource(&["aws_organizations_organizational_unit"], organizational_unit::define),
    data(&["aws_organizations_organizational_unit"], organizational_unit::lookup),
    data(&["aws_organizations_organizational_unit_child_accounts"], organizational_unit::child_accounts),
    data(&["aws_organizations_organizational_units"], organizational_unit::plural),
    data(&["aws_organizations_policies"], policy::plural),
    data(&["aws_organizations_policies_for_target"], policy::for_target),
    resource(&["aws_organizations_policy"], policy::define),
    data(&["aws_organizations_policy"], policy::lookup),
    resource(&["aws_organizations_policy_attachment"], policy_attachment::define),
];

const NO_ORGANIZATION: &str = "AWSOrganizationsNotInUseException";
const UNSEEN: &[(&str, Duration)] =
    &[("FinalizingOrganizationException", minutes(4)), ("ConcurrentModificationException", minutes(4))];

fn definition() -> Definition {
    let tagging = Some(Tagging::by("id", "ResourceId", "Tags"));
    Definition::new(Service { name: "organizations", tagging, unseen: UNSEEN })
}

fn is_parent() -> impl Fn(&Value) -> Outcome {
    matches(r"^(r-[0-9a-z]{4,32})|(ou-[0-9a-z]{4,32}-[0-9a-z]{8,32})$", "be the id of a root or a unit")
}

async fn parent(cx: Context) -> Result<Value> {
    let reply = cx.call("ListParents", json!({"ChildId": cx.id()})).await?;
    Ok(Value::object([("parent_id", reply.text("Parents.Id").into())]))
}

/// An element of a list of accounts. A type that shows less of it drops the rest.
fn listed_account(account: &Json) -> Value {
    let joined = account.text("JoinedTimestamp").parse::<jiff::Timestamp>();
    let texts = [("arn", "Arn"), ("email", "Email"), ("id", "Id"), ("name", "Name"), ("state", "State")];
    let more = [("joined_method", "JoinedMethod"), ("status", "Status")];
    let mut listed =
        Value::object(texts.iter().chain(&more).map(|(name, member)| (*name, account.text(member).into())));
    listed.insert("joined_timestamp", joined.map(|time| format!("{time:.0}")).unwrap_or_default());
    listed
}
