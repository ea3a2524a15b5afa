//! A security group's rules, taken apart into single grants.
//!
//! Users and AWS group the same grants into rules differently, so only grants can be compared.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Context, Error, JsonExt, Result};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::plan::canonical_protocol;
use crate::ec2::cidr;

/// A kind of source: its attribute, its list in a permission, and its member in that list.
type Kind = (&'static str, &'static str, &'static str);

const GROUPS: Kind = ("security_groups", "UserIdGroupPairs", "GroupId");
const KINDS: [Kind; 4] = [
    ("cidr_blocks", "IpRanges", "CidrIp"),
    ("ipv6_cidr_blocks", "Ipv6Ranges", "CidrIpv6"),
    ("prefix_list_ids", "PrefixListIds", "PrefixListId"),
    GROUPS,
];

/// One source's access to one range of ports.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grant {
    traffic: Traffic,
    description: String,
    kind: Kind,
    /// Another account's group is `account/id`.
    source: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Traffic {
    protocol: String,
    /// None for a protocol whose ports AWS ignores.
    ports: Option<(i64, i64)>,
}

impl Traffic {
    fn new(protocol: &str, from: i64, to: i64) -> Self {
        let protocol = canonical_protocol(protocol);
        let has_ports = ["tcp", "udp", "icmp", "icmpv6"].contains(&protocol.as_str());
        Self { protocol, ports: has_ports.then_some((from, to)) }
    }
}

impl Grant {
    /// Whether `others` has this grant, under any description.
    pub fn is_among(&self, others: &BTreeSet<Self>) -> bool {
        others.iter().any(|other| self.is_like(other))
    }

    /// Whether AWS takes the two for one grant. A group's id is unique without its account.
    pub fn is_like(&self, other: &Self) -> bool {
        let source = |grant: &Self| match grant.kind {
            GROUPS => split_group(&grant.source).1.to_owned(),
            _ => cidr::canonical(&grant.source),
        };
        self.traffic == other.traffic && source(self) == source(other)
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn names_group(&self, id: &str) -> bool {
        split_group(&self.source).1 == id
    }

    pub fn to_permission(&self) -> Json {
        let (_, list, member) = self.kind;
        let mut source = match split_group(&self.source) {
            (Some(account), id) if self.kind == GROUPS => json!({"UserId": account, member: id}),
            _ => json!({member: self.source}),
        };
        if !self.description.is_empty() {
            source["Description"] = self.description.as_str().into();
        }
        let (from, to) = self.traffic.ports.unzip();
        json!({"IpProtocol": self.traffic.protocol, "FromPort": from, "ToPort": to, list: [source]})
    }
}

/// A group is written `id` or `account/id`.
pub fn split_group(written: &str) -> (Option<&str>, &str) {
    written.split_once('/').map_or((None, written), |(account, id)| (Some(account), id))
}

/// The group that some rules belong to.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub id: &'a str,
    pub owner: &'a str,
}

impl<'a> Group<'a> {
    pub fn of(cx: &'a Context) -> Self {
        Self { id: cx.id(), owner: cx.found.text("OwnerId") }
    }

    /// The grants in AWS's list of permissions.
    pub fn held(self, permissions: &Json) -> BTreeSet<Grant> {
        let mut grants = BTreeSet::new();
        for permission in permissions.all("") {
            let port = |member: &str| permission[member].as_i64().unwrap_or_default();
            let traffic = Traffic::new(permission.text("IpProtocol"), port("FromPort"), port("ToPort"));
            for kind @ (_, list, member) in KINDS {
                for listed in permission.all(list) {
                    let source = match listed.text("UserId") {
                        "" => listed.text(member).to_owned(),
                        account => self.shortened(&format!("{account}/{}", listed.text(member))),
                    };
                    let description = listed.text("Description").to_owned();
                    grants.insert(Grant { traffic: traffic.clone(), description, kind, source });
                }
            }
        }
        grants
    }

    /// The grant in one of the rules that `DescribeSecurityGroupRules` lists.
    pub fn in_listed_rule(self, rule: &Json) -> BTreeSet<Grant> {
        let sources = ["CidrIpv4", "CidrIpv6", "PrefixListId", "ReferencedGroupInfo.GroupId"];
        let mut permission = rule.clone();
        for ((_, list, member), source) in KINDS.into_iter().zip(sources) {
            permission[list] = rule.all(source).into_iter().map(|source| json!({member: source})).collect();
        }
        self.held(&permission)
    }

    /// The grants in Terraform's set of rules.
    pub fn written(self, rules: &Value) -> Result<BTreeSet<Grant>> {
        let has_ports = |rule: &&Value| rule.get("from_port").int() > 0 || rule.get("to_port").int() > 0;
        let is_for_all = |rule: &&Value| canonical_protocol(rule.get("protocol").text()) == "-1";
        if rules.items().iter().filter(is_for_all).any(|rule| has_ports(&rule)) {
            // AWS would ignore the ports, and open more than the rule seems to.
            return Err(Error::failed(
                "A rule for all protocols opens all ports, so from_port and to_port must be 0.",
            ));
        }
        Ok(rules.items().iter().flat_map(|rule| self.in_rule(rule)).collect())
    }

    pub fn in_rule(self, rule: &Value) -> BTreeSet<Grant> {
        let traffic =
            Traffic::new(rule.get("protocol").text(), rule.get("from_port").int(), rule.get("to_port").int());
        let grant = |kind, source: &str| Grant {
            traffic: traffic.clone(),
            description: rule.get("description").text().to_owned(),
            kind,
            source: self.shortened(source),
        };
        let listed = KINDS
            .iter()
            .flat_map(|kind| rule.get(kind.0).items().iter().map(|source| grant(*kind, source.text())));
        listed.chain(rule.get("self").is_true().then(|| grant(GROUPS, self.id))).collect()
    }

    fn shortened(self, source: &str) -> String {
        let (account, id) = split_group(source);
        if account == Some(self.owner) { id } else { source }.to_owned()
    }

    /// AWS's permissions as rules. Each `earlier` rule that AWS still holds whole keeps its form.
    pub fn as_rules(self, permissions: &Json, earlier: &Value) -> Value {
        let held = self.held(permissions);
        let mut rules: Vec<Value> = earlier.items().to_vec();
        rules.retain(|rule| self.in_rule(rule).is_subset(&held));
        let accounted: BTreeSet<Grant> = rules.iter().flat_map(|rule| self.in_rule(rule)).collect();

        let mut others: BTreeMap<(&Traffic, &str), Value> = BTreeMap::new();
        for grant in in_aws_order(permissions, held.difference(&accounted)) {
            let rule =
                others.entry((&grant.traffic, &grant.description)).or_insert_with(|| empty_rule(grant));
            let (attribute, ..) = grant.kind;
            if grant.source == self.id {
                rule.insert("self", true);
            } else {
                let sources =
                    rule.get(attribute).items().iter().cloned().chain([grant.source.as_str().into()]);
                rule.insert(attribute, sources.collect::<Value>());
            }
        }
        rules.into_iter().chain(others.into_values()).collect()
    }
}

/// A rule's sources are lists, which the peer fills in the order of AWS's reply.
fn in_aws_order<'g>(permissions: &Json, grants: impl Iterator<Item = &'g Grant>) -> Vec<&'g Grant> {
    let position = |grant: &&Grant| {
        let (_, list, member) = grant.kind;
        let same_traffic = permissions.all("").into_iter().filter(|permission| {
            let from = permission["FromPort"].as_i64();
            grant.traffic.ports.is_none_or(|ports| Some(ports) == from.zip(permission["ToPort"].as_i64()))
        });
        same_traffic
            .flat_map(|permission| permission.all(list))
            .position(|listed| listed[member] == grant.source)
    };
    let mut grants: Vec<&Grant> = grants.collect();
    grants.sort_by_cached_key(position);
    grants
}

fn empty_rule(grant: &Grant) -> Value {
    let (from, to) = grant.traffic.ports.unwrap_or_default();
    json!({
        "protocol": grant.traffic.protocol,
        "from_port": from,
        "to_port": to,
        "description": grant.description,
        "self": false,
    })
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GROUP: Group = Group { id: "sg-1", owner: "111" };

    fn web(cidr_blocks: &[&str]) -> Json {
        json!({"protocol": "tcp", "from_port": 80, "to_port": 80, "cidr_blocks": cidr_blocks})
    }

    fn held() -> Json {
        json!([{
            "IpProtocol": "tcp", "FromPort": 80, "ToPort": 80,
            "IpRanges": [{"CidrIp": "10.1.0.0/16"}, {"CidrIp": "10.0.0.0/16"}],
        }])
    }

    #[test]
    fn rules_that_aws_merged_keep_their_form() {
        let written = Value::from(json!([web(&["10.0.0.0/16"]), web(&["10.1.0.0/16"])]));
        assert_eq!(GROUP.as_rules(&held(), &written), written);
    }

    #[test]
    fn a_source_added_or_removed_by_hand_shows() {
        let sources = |earlier: Json| -> Vec<Json> {
            let rules = GROUP.as_rules(&held(), &earlier.into());
            rules.items().iter().map(|rule| rule.get("cidr_blocks").to_json()).collect()
        };
        assert_eq!(sources(json!([web(&["10.0.0.0/16"])])), [json!(["10.0.0.0/16"]), json!(["10.1.0.0/16"])]);
        assert_eq!(
            sources(json!([web(&["10.0.0.0/16", "10.9.0.0/16"])])),
            [json!(["10.1.0.0/16", "10.0.0.0/16"])]
        );
    }

    #[test]
    fn groups_are_named_by_account_only_when_it_is_another() {
        let pairs = json!([
            {"UserId": "111", "GroupId": "sg-1"},
            {"UserId": "111", "GroupId": "sg-2"},
            {"UserId": "222", "GroupId": "sg-3"},
        ]);
        let rules = GROUP.as_rules(&json!([{"IpProtocol": "-1", "UserIdGroupPairs": pairs}]), &Value::Null);
        assert!(rules.first().get("self").is_true());
        assert_eq!(rules.first().get("security_groups").to_json(), json!(["222/sg-3", "sg-2"]));
    }

    #[test]
    fn ports_on_a_rule_for_all_protocols_are_refused() {
        let rules = json!([{"protocol": "all", "from_port": 22, "to_port": 22, "self": true}]);
        assert!(GROUP.written(&rules.into()).is_err());
    }
}
