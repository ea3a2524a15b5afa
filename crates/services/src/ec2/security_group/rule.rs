//! `aws_security_group_rule`: any number of grants of one group, which AWS holds apart.

use std::collections::BTreeSet;

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Unique, call};
use planner::{Change, Rules, checks, is};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::grants::{Grant, Group};
use super::rule_id::{LISTS, compose_id, parse_import};
use super::{Direction, EGRESS, GROUPS, INGRESS, NOT_FOUND, permissions, plan};
use crate::ec2::describe::filtered;

const KEY: &[&str] = &[
    "security_group_id",
    "type",
    "protocol",
    "from_port",
    "to_port",
    LISTS[0],
    LISTS[1],
    LISTS[2],
    "self",
    "source_security_group_id",
];

pub fn define() -> Definition {
    let describe = || GROUPS.call().keeping(|cx, group| !held(cx, group).is_empty());
    Definition::new(crate::ec2::service())
        .planned_by(rules())
        .keyed_by(KEY, compose_id, parse_import)
        .unlocated()
        .unique(Unique::refused(KEY, "InvalidPermission.Duplicate", describe()))
        .holds_no_data()
        .gone_on(NOT_FOUND)
        .create(write(INGRESS.authorize))
        .or_create(write(EGRESS.authorize).when(is("type", &["egress"])))
        .read(describe())
        .in_bulk(GROUPS.bulk())
        .in_bulk(Bulk::kept("DescribeSecurityGroupRules"))
        .update_with(&["description"], describe_grants)
        .delete(call(INGRESS.revoke).via(&[], revoke))
        .upgrade(0, |state| state.insert("id", compose_id(state)))
        .upgrade(1, |state| state.insert("id", compose_id(state)))
        .member("security_group_id", "GroupId")
        .side_read_with(&["security_group_rule_id"], read_rule_id)
        .derive("description", description)
        .derive_several(&LISTS, remaining_sources)
        .derive_several(&["from_port", "to_port"], ports)
}

fn direction(cx: &Context) -> &'static Direction {
    if cx.text("type") == "egress" { &EGRESS } else { &INGRESS }
}

fn group(cx: &Context) -> Group<'_> {
    Group { id: cx.text("security_group_id"), owner: cx.account() }
}

fn written(cx: &Context, rule: &Value) -> BTreeSet<Grant> {
    let mut inline = rule.clone();
    if !rule.get("self").is_true() && rule.get("source_security_group_id").is_set() {
        inline.insert("security_groups", Value::from_iter([rule.get("source_security_group_id")]));
    }
    group(cx).in_rule(&inline)
}

/// Those of the rule's grants that the described group has.
fn held(cx: &Context, described: &Json) -> BTreeSet<Grant> {
    let (mut held, written) = (group(cx).held(&described[direction(cx).member]), written(cx, &cx.object));
    held.retain(|grant| grant.is_among(&written));
    held
}

fn write(operation: &'static str) -> Call {
    call(operation).adjust(KEY, |cx, input| *input = permissions(group(cx).id, &written(cx, &cx.object)))
}

async fn describe_grants(cx: Context) -> Result<()> {
    cx.run(&write(direction(&cx).describe)).await.map(drop)
}

/// AWS revokes nothing if one of the grants is missing, which would leave the others open.
async fn revoke(cx: Context, _: Json) -> Result<Json> {
    let operation = direction(&cx).revoke;
    match cx.run(&write(operation)).await {
        Err(error) if error.has_code("InvalidPermission.NotFound") => {}
        revoked => return revoked,
    }
    let revoke_one = call(operation).tolerate("InvalidPermission.NotFound");
    for grant in written(&cx, &cx.object) {
        cx.send(&revoke_one, permissions(group(&cx).id, &[grant].into())).await?;
    }
    Ok(Json::Null)
}

/// Any grant's that differs from the rule's, so that it shows as a change.
fn description(cx: &Context) -> Value {
    let (held, known) = (held(cx, &cx.found), cx.prior.get("description"));
    held.iter()
        .map(Grant::description)
        .find(|text| *text != known.text())
        .map_or_else(|| known.clone(), Value::from)
}

/// A source that was removed by hand leaves the rule, which is then replaced. The peer forgets the whole rule,
/// and fails to make it again because of the sources that remain.
fn remaining_sources(cx: &Context) -> Value {
    let held = held(cx, &cx.found);
    let remaining = |list: &'static str| {
        let is_held = |source: &&Value| {
            let traffic = ["protocol", "from_port", "to_port"].map(|name| (name, cx.get(name).clone()));
            let mut single = Value::object(traffic);
            single.insert(list, Value::from_iter([*source]));
            written(cx, &single).iter().all(|grant| grant.is_among(&held))
        };
        (list, cx.get(list).items().iter().filter(is_held).collect())
    };
    Value::object(LISTS.into_iter().filter(|list| cx.get(list).is_set()).map(remaining))
}

fn ports(cx: &Context) -> Value {
    let is_for_all = plan::canonical_protocol(cx.text("protocol")) == "-1";
    if is_for_all { json!({"from_port": 0, "to_port": 0}).into() } else { Value::Null }
}

/// Only a rule with a single source is one rule to AWS. As with the peer, a caller need not be allowed to ask.
async fn read_rule_id(cx: Context) -> Result<Value> {
    let written = written(&cx, &cx.object);
    if written.len() != 1 {
        return Ok(json!({"security_group_rule_id": ""}).into());
    }
    let listing = call("DescribeSecurityGroupRules").tolerate("UnsupportedOperation");
    let reply = match cx.send(&listing, filtered(&[("group-id", group(&cx).id)])).await {
        Err(error) if error.is_denied() => return Ok(Value::Null),
        reply => reply?,
    };
    let is_it = |rule: &&Json| {
        let has_direction = (rule["IsEgress"] == true) == (cx.text("type") == "egress");
        has_direction && group(&cx).in_listed_rule(rule).iter().any(|grant| grant.is_among(&written))
    };
    let rule = reply.all("SecurityGroupRules").into_iter().find(is_it);
    Ok(json!({"security_group_rule_id": rule.map_or("", |rule| rule.text("SecurityGroupRuleId"))}).into())
}

fn rules() -> Rules {
    plan::with_rule(Rules::default(), "")
        .check("prefix_list_ids", checks::not_zero)
        .ignore_if("from_port", has_no_ports)
        .ignore_if("to_port", has_no_ports)
}

/// AWS keeps no ports for all protocols, so they are read as 0.
fn has_no_ports(port: &Change) -> bool {
    *port.old == Value::from(0) && plan::canonical_protocol(port.get("protocol").text()) == "-1"
}
