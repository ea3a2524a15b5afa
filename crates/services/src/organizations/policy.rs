//! `aws_organizations_policy`, and its data sources.

use engine::{Call, Definition, Unique, call};
use planner::{Rules, is_set};

use crate::common::{input, json};

pub fn define() -> Definition {
    let create = call("CreatePolicy").at("Policy.PolicySummary");
    let namesakes = call("ListPolicies").at("Policies").sends(&["type"]).member("type", "Filter");
    super::definition()
        .planned_by(Rules::default().same_when("content", json::same))
        .identified_by("Id")
        .located_by_shared("arn")
        .unique(Unique::refused(&["name"], "DuplicatePolicyException", namesakes))
        .holds_no_data()
        .gone_on(&["PolicyNotFoundException", super::NO_ORGANIZATION])
        .create(create.adjust(&[], |_, policy| input::fill_in(policy, "", "Description", "".into())))
        .read(call("DescribePolicy").at("Policy").under("PolicySummary"))
        .update(call("UpdatePolicy").sends_changed(&["content", "description", "name"]))
        .delete(call("DeletePolicy").when(is_set("skip_destroy").not()))
        .member("id", "PolicyId")
        .local(&["skip_destroy"])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

pub fn plural() -> Definition {
    listing(call("ListPolicies")).derive("id", |cx| cx.get("filter").clone())
}

pub fn for_target() -> Definition {
    listing(call("ListPoliciesForTarget")).derive("id", |cx| cx.get("target_id").clone())
}

fn listing(list: Call) -> Definition {
    super::definition().search_all(list.at("Policies")).collects("ids", "Id")
}
