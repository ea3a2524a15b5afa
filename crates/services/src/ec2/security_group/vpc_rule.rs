//! `aws_vpc_security_group_ingress_rule` and `aws_vpc_security_group_egress_rule`, and their data sources.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::grants::split_group;
use super::plan::canonical_protocol;
use super::{Direction, EGRESS, INGRESS};
use crate::ec2::describe::{Described, owned};

const ID: &str = "SecurityGroupRules.SecurityGroupRuleId";
const RULES: Described =
    Described { operation: "DescribeSecurityGroupRules", id: ID, filter: "security-group-rule-id" };
const SOURCES: [&str; 4] = ["cidr_ipv4", "cidr_ipv6", "prefix_list_id", "referenced_security_group_id"];
/// AWS refuses a second rule that agrees with another in all of these.
const GRANT: &[&str] = &[
    "ip_protocol",
    "from_port",
    "to_port",
    SOURCES[0],
    SOURCES[1],
    SOURCES[2],
    SOURCES[3],
    "security_group_id",
];
const SETTINGS: &[&str] =
    &["description", "ip_protocol", "from_port", "to_port", SOURCES[0], SOURCES[1], SOURCES[2], SOURCES[3]];

pub fn ingress() -> Definition {
    define(&INGRESS, |_, rule| rule["IsEgress"] != true).narrow(|_, rules| refuse(rules, true))
}

pub fn egress() -> Definition {
    define(&EGRESS, |_, rule| rule["IsEgress"] == true).narrow(|_, rules| refuse(rules, false))
}

pub fn lookup() -> Definition {
    Definition::new(crate::ec2::service())
        .search(RULES.call())
        .with(owned("security-group-rule"))
        .member("id", "SecurityGroupRuleId")
        .member("security_group_id", "GroupId")
        .derive("referenced_security_group_id", referenced_group)
}

pub fn plural() -> Definition {
    RULES.plural(&[])
}

fn define(direction: &Direction, has_direction: fn(&Context, &Json) -> bool) -> Definition {
    let siblings = RULES.call().filter("group-id", "security_group_id").keeping(has_direction);
    RULES
        .resource()
        .planned_by(rules())
        .with(owned("security-group-rule"))
        .unique(Unique::refused(GRANT, "InvalidPermission.Duplicate", siblings))
        .holds_no_data()
        .gone_on(&["InvalidSecurityGroupRuleId.NotFound", "InvalidGroup.NotFound"])
        .create(call(direction.authorize).at("SecurityGroupRules").adjust(SETTINGS, add_permission))
        .listed_if(&[], has_direction)
        .update(
            call("ModifySecurityGroupRules")
                .sends_whole(SETTINGS)
                .along_with(&["security_group_id"])
                .member("id", ID)
                .adjust(SETTINGS, add_rule),
        )
        .delete(call(direction.revoke).sends(&["security_group_id"]))
        .member("security_group_id", "GroupId")
        .derive("from_port", |cx| port(cx, "from_port"))
        .derive("to_port", |cx| port(cx, "to_port"))
        .derive("referenced_security_group_id", referenced_group)
}

fn group(cx: &Context) -> (Option<&str>, &str) {
    split_group(cx.text("referenced_security_group_id"))
}

fn add_permission(cx: &Context, input: &mut Json) {
    let get = |attribute| cx.get(attribute).to_json();
    let (list, mut source) = match SOURCES.into_iter().find(|source| cx.get(source).is_set()) {
        Some("cidr_ipv4") => ("IpRanges", json!({"CidrIp": get("cidr_ipv4")})),
        Some("cidr_ipv6") => ("Ipv6Ranges", json!({"CidrIpv6": get("cidr_ipv6")})),
        Some("prefix_list_id") => ("PrefixListIds", json!({"PrefixListId": get("prefix_list_id")})),
        _ => ("UserIdGroupPairs", json!({"UserId": group(cx).0, "GroupId": group(cx).1})),
    };
    source["Description"] = get("description");
    input["IpPermissions"] = json!([{
        "IpProtocol": get("ip_protocol"),
        "FromPort": get("from_port"),
        "ToPort": get("to_port"),
        list: [source],
    }]);
}

fn add_rule(cx: &Context, input: &mut Json) {
    let get = |attribute| cx.get(attribute).to_json();
    input["SecurityGroupRules"][0]["SecurityGroupRule"] = json!({
        "CidrIpv4": get("cidr_ipv4"),
        "CidrIpv6": get("cidr_ipv6"),
        "Description": get("description"),
        "FromPort": get("from_port"),
        "IpProtocol": get("ip_protocol"),
        "PrefixListId": get("prefix_list_id"),
        "ReferencedGroupId": Some(group(cx).1).filter(|id| !id.is_empty()),
        "ToPort": get("to_port"),
    });
}

/// An import may name a rule of the other direction.
fn refuse(rules: Vec<Json>, egress: bool) -> Result<Vec<Json>> {
    match rules.iter().any(|rule| (rule["IsEgress"] == true) == egress) {
        true if egress => Err(engine::Error::failed("That is an egress rule.")),
        true => Err(engine::Error::failed("That is an ingress rule.")),
        false => Ok(rules),
    }
}

/// AWS says -1 for a port that was left out.
fn port(cx: &Context, attribute: &str) -> Value {
    let is_left_out = cx.get(attribute).int() == -1 && cx.prior.get(attribute).is_null();
    if is_left_out { Value::Null } else { cx.get(attribute).clone() }
}

fn referenced_group(cx: &Context) -> Value {
    let (account, id) =
        (cx.found.text("ReferencedGroupInfo.UserId"), cx.found.text("ReferencedGroupInfo.GroupId"));
    let (written, with_account) =
        (cx.prior.get("referenced_security_group_id").text(), format!("{account}/{id}"));
    let is_own = account.is_empty() || account == cx.account() || account == cx.found.text("GroupOwnerId");
    match id {
        "" => Value::Null,
        _ if written == with_account || (written != id && !is_own) => with_account.into(),
        _ => id.into(),
    }
}

fn rules() -> Rules {
    Rules::default()
        .in_place(&SOURCES)
        .check("cidr_ipv4", checks::ipv4_cidr)
        .check("cidr_ipv6", checks::ipv6_cidr)
        .same_when("ip_protocol", |left, right| {
            canonical_protocol(left.text()) == canonical_protocol(right.text())
        })
        .rule(replace_for_another_kind_of_source)
}

fn replace_for_another_kind_of_source(draft: &mut Draft) -> Result<(), Diagnostic> {
    let kind = |rule: &Value| SOURCES.into_iter().find(|source| !rule.get(source).is_null());
    let kinds = [kind(draft.prior), kind(draft.planned())];
    if kinds[0] != kinds[1] {
        kinds.into_iter().flatten().for_each(|source| draft.replace(source));
    }
    Ok(())
}
