//! The plan rules of security groups.

use planner::{Rules, checks};
use tfplugin::Value;

const DESCRIPTION: &str = r"^[0-9A-Za-z_ .:/()#,@\[\]+=&;{}!$*-]*$";

pub fn rules() -> Rules {
    inline_rules().check("name", not_an_id).check("name_prefix", not_an_id)
}

pub fn inline_rules() -> Rules {
    ["ingress", "egress"].into_iter().fold(Rules::default(), with_direction)
}

fn with_direction(rules: Rules, direction: &str) -> Rules {
    with_rule(rules.set_key_with(direction, rule_key), &format!("{direction}."))
}

/// The rules of one security group rule, whose attributes' paths start with `prefix`.
pub fn with_rule(rules: Rules, prefix: &str) -> Rules {
    let at = |name: &str| format!("{prefix}{name}");
    rules
        .normalise(&at("protocol"), |protocol| canonical_protocol(protocol.text()).into())
        .check(&at("cidr_blocks"), checks::ipv4_cidr)
        .check(&at("ipv6_cidr_blocks"), checks::ipv6_cidr)
        .check(&at("description"), checks::length(0..=255))
        .check(
            &at("description"),
            checks::matches(DESCRIPTION, "hold only letters, digits, spaces and ._-:/()#,@[]+=&;{}!$*"),
        )
}

fn not_an_id(name: &Value) -> checks::Outcome {
    checks::must(!name.text().starts_with("sg-"), "not start with \"sg-\"")
}

/// AWS keeps no order among a rule's sources.
fn rule_key(rule: &Value) -> Value {
    let mut key = rule.clone();
    for name in ["cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids"] {
        let mut sources = rule.get(name).items().to_vec();
        sources.sort();
        key.insert(name, Value::List(sources));
    }
    key
}

/// The spelling in which AWS reports a protocol.
pub fn canonical_protocol(protocol: &str) -> String {
    let name = match protocol.parse() {
        Ok(1) => "icmp",
        Ok(6) => "tcp",
        Ok(17) => "udp",
        Ok(58) => "icmpv6",
        _ if protocol.eq_ignore_ascii_case("all") => "-1",
        _ => protocol,
    };
    name.to_lowercase()
}
