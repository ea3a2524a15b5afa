//! `aws_network_acl_rule`.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

use super::{ACLS, NOT_FOUND, entries, protocols};
use crate::common::hash;

const KEY: &[&str] = &["network_acl_id", "rule_number", "egress"];
/// AWS returns each only for the protocols that use it.
const DETAILS: [(&str, &str); 4] = [
    ("from_port", "PortRange.From"),
    ("to_port", "PortRange.To"),
    ("icmp_code", "IcmpTypeCode.Code"),
    ("icmp_type", "IcmpTypeCode.Type"),
];
const DETAIL_NAMES: &[&str] = &[DETAILS[0].0, DETAILS[1].0, DETAILS[2].0, DETAILS[3].0];

pub fn define() -> Definition {
    let find = || call("DescribeNetworkAcls").at("NetworkAcls.Entries").keeping(is_it);
    Definition::new(crate::ec2::service())
        .planned_by(rules())
        .keyed_by(KEY, compose_id, parse_import)
        .unlocated()
        .unique(Unique::refused(KEY, "NetworkAclEntryAlreadyExists", find()))
        .holds_no_data()
        .gone_on(&[NOT_FOUND, "InvalidNetworkAclEntry.NotFound"])
        .create(call("CreateNetworkAclEntry").adjust(DETAIL_NAMES, add_traffic))
        .read(find())
        .in_bulk(ACLS.bulk())
        .delete(call("DeleteNetworkAclEntry"))
        .derive_several(DETAIL_NAMES, details)
}

fn is_it(cx: &Context, entry: &Json) -> bool {
    entry["RuleNumber"] == cx.get("rule_number").int()
        && (entry["Egress"] == true) == cx.get("egress").is_true()
}

/// Only to match the peer.
fn compose_id(rule: &Value) -> String {
    let words = ids::joined(&["network_acl_id", "rule_number", "egress", "protocol"], "-")(rule);
    format!("nacl-{}", hash::of(&format!("{words}-")))
}

fn parse_import(id: &str) -> Result<Value> {
    let mut rule = ids::split(&["network_acl_id", "rule_number", "protocol", "egress"], ":")(id)?;
    match (
        rule.get("rule_number").text().parse::<i64>(),
        rule.get("egress").text().to_lowercase().parse::<bool>(),
    ) {
        (Ok(number), Ok(egress)) => {
            rule.insert("rule_number", number);
            rule.insert("egress", egress);
            Ok(rule)
        }
        _ => {
            Err(Error::Failed(format!("In {id:?}, RULE_NUMBER must be a number, and EGRESS true or false.")))
        }
    }
}

fn add_traffic(cx: &Context, input: &mut Json) {
    let mut entry = entries::traffic(&cx.object);
    for member in ["NetworkAclId", "Egress", "RuleNumber", "RuleAction"] {
        entry[member] = input[member].take();
    }
    *input = entry;
}

fn details(cx: &Context) -> Value {
    let held = DETAILS.map(|(name, member)| (name, cx.found.at(member)));
    Value::object(
        held.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name, value.into())),
    )
}

fn rules() -> Rules {
    Rules::default().check("protocol", protocols::check).ignore_case("rule_action").ignore_if(
        "protocol",
        |change| {
            let number = |protocol: &Value| protocols::number(protocol.text());
            number(change.old).is_some() && number(change.old) == number(change.new)
        },
    )
}
