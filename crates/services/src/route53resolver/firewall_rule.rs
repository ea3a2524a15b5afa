//! `aws_route53_resolver_firewall_rule`. A rule has either a domain list, or a threat protection of its own.

use engine::{Bulk, Call, Context, Definition, Result, Unique, call, ids};
use planner::checks::invalid;
use planner::{Draft, is_set};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

const LIST: &str = "firewall_domain_list_id";
const PROTECTION: &str = "firewall_threat_protection_id";
const SETTINGS: &[&str] = &[
    "action",
    "block_override_dns_type",
    "block_override_domain",
    "block_override_ttl",
    "block_response",
    "firewall_domain_redirection_action",
    "name",
    "priority",
    "q_type",
];

pub fn define() -> Definition {
    let update = on_it("UpdateFirewallRule").sends_whole(SETTINGS).adjust(&[], keep_zero_ttl);
    Definition::new(super::service())
        .planned_by(super::rules().rule(check_subject))
        .keyed_by(&["firewall_rule_group_id", LIST, PROTECTION], id, parse_id)
        .unlocated()
        .unique(Unique::ByToken)
        .gone_on(&[super::GONE])
        .one_at_a_time_per("firewall_rule_group_id")
        .create(super::with_token("CreateFirewallRule").at("FirewallRule").adjust(&[], keep_zero_ttl))
        .read(call("ListFirewallRules").at("FirewallRules"))
        .in_bulk(Bulk::kept("ListFirewallRules"))
        .narrow(this_rule)
        .update(update.along_with(&["confidence_threshold", "dns_threat_protection"]))
        .delete(on_it("DeleteFirewallRule").sends(&["q_type"]))
        .only_when(is_set(LIST), &["firewall_domain_redirection_action"])
}

pub fn plural() -> Definition {
    Definition::new(super::service())
        .search(call("ListFirewallRules"))
        .derive("id", |cx| cx.get("firewall_rule_group_id").clone())
}

fn check_subject(draft: &mut Draft) -> Result<(), Diagnostic> {
    if [LIST, "dns_threat_protection"].iter().all(|name| draft.config.get(name).is_zero()) {
        return Err(invalid(LIST, "A rule needs firewall_domain_list_id or dns_threat_protection."));
    }
    if draft.config.get("dns_threat_protection").is_zero()
        != draft.config.get("confidence_threshold").is_zero()
    {
        return Err(invalid(
            "confidence_threshold",
            "dns_threat_protection and confidence_threshold go together.",
        ));
    }
    Ok(())
}

fn on_it(operation: &'static str) -> Call {
    call(operation).member(PROTECTION, "FirewallThreatProtectionId")
}

fn id(rule: &Value) -> String {
    let subject = if rule.get(LIST).is_set() { LIST } else { PROTECTION };
    format!("{}:{}", rule.get("firewall_rule_group_id").text(), rule.get(subject).text())
}

fn parse_id(id: &str) -> Result<Value> {
    match id.contains(":rslvr-fdl-") {
        true => ids::split(&["firewall_rule_group_id", LIST], ":")(id),
        false => ids::split(&["firewall_rule_group_id", PROTECTION], ":")(id),
    }
}

/// An override needs a time to live, which may be 0.
fn keep_zero_ttl(cx: &Context, input: &mut Json) {
    if cx.text("block_response") == "OVERRIDE" {
        input["BlockOverrideTtl"] = cx.get("block_override_ttl").int().into();
    }
}

/// One list may have a rule for each type of query.
fn this_rule(cx: &Context, mut rules: Vec<Json>) -> Result<Vec<Json>> {
    match cx.text(LIST) {
        "" => rules.retain(|rule| rule["FirewallThreatProtectionId"] == cx.text(PROTECTION)),
        list => rules.retain(|rule| rule["FirewallDomainListId"] == list),
    }
    let is_import = !cx.get("name").is_set();
    if !is_import {
        rules.retain(|rule| rule["Qtype"].as_str().unwrap_or_default() == cx.text("q_type"));
    }
    Ok(rules)
}
