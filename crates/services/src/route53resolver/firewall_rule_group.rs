//! `aws_route53_resolver_firewall_rule_group`.

use engine::{Definition, call};

pub fn define() -> Definition {
    super::identified_by("FirewallRuleGroupId")
        .located_by_shared("arn")
        .create(super::with_token("CreateFirewallRuleGroup").at("FirewallRuleGroup"))
        .read(call("GetFirewallRuleGroup").at("FirewallRuleGroup"))
        .delete(call("DeleteFirewallRuleGroup"))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
