//! The id and the import id of `aws_security_group_rule`.

use engine::{Error, Result};
use serde_json::json;
use tfplugin::Value;

use super::grants::split_group;
use super::plan::canonical_protocol;
use crate::common::hash;

pub const LISTS: [&str; 3] = ["cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids"];

/// Only to match the peer: a checksum of what the rule grants.
pub fn compose_id(rule: &Value) -> String {
    let (group, protocol) =
        (rule.get("security_group_id").text(), canonical_protocol(rule.get("protocol").text()));
    let ports = ["from_port", "to_port"].map(|port| rule.get(port).int());
    let mut words = vec![group.to_owned()];
    words.extend(ports.iter().filter(|port| **port > 0 && protocol != "-1").map(i64::to_string));
    words.extend([protocol, rule.get("type").text().to_owned()]);
    for list in LISTS {
        let mut sources: Vec<_> =
            rule.get(list).items().iter().map(|source| source.text().to_owned()).collect();
        sources.sort();
        words.extend(sources);
    }
    let source = if rule.get("self").is_true() { group } else { rule.get("source_security_group_id").text() };
    if !source.is_empty() {
        // The second word stands for the group's name.
        words.extend([split_group(source).1.to_owned(), String::new()]);
    }
    format!("sgrule-{}", hash::of(&format!("{}-", words.join("-"))))
}

pub fn parse_import(id: &str) -> Result<Value> {
    let misfit =
        || Error::Failed(format!("{id:?} is not GROUP_TYPE_PROTOCOL_FROMPORT_TOPORT_SOURCE[_SOURCE…]."));
    let text = id.to_lowercase();
    let parts: Vec<&str> = text.split('_').collect();
    let [group, kind @ ("ingress" | "egress"), protocol, from, to, ref sources @ ..] = parts[..] else {
        return Err(misfit());
    };
    if sources.is_empty() || parts.contains(&"") {
        return Err(misfit());
    }
    let port = |text: &str| text.parse::<i64>().map_err(|_| misfit());
    let mut rule = Value::from(json!({
        "security_group_id": group,
        "type": kind,
        "protocol": canonical_protocol(protocol),
        "from_port": port(from)?,
        "to_port": port(to)?,
        "self": false,
    }));
    for source in sources {
        add_source(&mut rule, source);
    }
    Ok(rule)
}

fn add_source(rule: &mut Value, source: &str) {
    let list = match source {
        "self" => return rule.insert("self", true),
        _ if source.contains("sg-") => return rule.insert("source_security_group_id", source),
        _ if source.starts_with("pl-") => "prefix_list_ids",
        _ if source.contains(':') => "ipv6_cidr_blocks",
        _ => "cidr_blocks",
    };
    let sources: Value = rule.get(list).items().iter().cloned().chain([source.into()]).collect();
    rule.insert(list, sources);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_id_sorts_its_sources_by_kind() {
        let rule =
            parse_import("sg-1_ingress_6_80_81_10.1.0.0/16_2001:db8::/48_pl-1_10.0.0.0/16_self").unwrap();
        assert_eq!(rule.get("protocol").text(), "tcp");
        assert_eq!(rule.get("cidr_blocks").to_json(), json!(["10.1.0.0/16", "10.0.0.0/16"]));
        assert_eq!(rule.get("ipv6_cidr_blocks").to_json(), json!(["2001:db8::/48"]));
        assert_eq!(rule.get("prefix_list_ids").to_json(), json!(["pl-1"]));
        assert!(rule.get("self").is_true());
    }

    #[test]
    fn an_incomplete_import_id_is_refused() {
        for id in ["", "sg-1_ingress_tcp_80_80", "sg-1_in_tcp_80_80_self", "sg-1_egress_tcp_a_80_self"] {
            assert!(parse_import(id).is_err(), "{id}");
        }
    }
}
