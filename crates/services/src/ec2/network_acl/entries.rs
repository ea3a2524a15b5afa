//! The numbered rules of a network ACL.

use engine::{Context, Error, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::protocols;

/// AWS's own rules, which deny the rest, have the numbers above this.
const LAST_NUMBER: i64 = 32766;

/// The members that say what a rule matches.
pub fn traffic(rule: &Value) -> Json {
    let protocol = protocols::number(rule.get("protocol").text()).unwrap_or(-1);
    let block = |name| Some(rule.get(name).text()).filter(|block| !block.is_empty());
    let icmp = json!({"Type": rule.get("icmp_type").int(), "Code": rule.get("icmp_code").int()});
    json!({
        "Protocol": protocol.to_string(),
        "CidrBlock": block("cidr_block"),
        "Ipv6CidrBlock": block("ipv6_cidr_block"),
        "PortRange": {"From": rule.get("from_port").int(), "To": rule.get("to_port").int()},
        "IcmpTypeCode": matches!(protocol, 1 | 58).then_some(icmp),
    })
}

pub fn read(cx: &Context, direction: &str) -> Value {
    let is_listed = |entry: &&Json| {
        let is_own = entry["RuleNumber"].as_i64().is_some_and(|number| number <= LAST_NUMBER);
        is_own && (entry["Egress"] == true) == (direction == "egress")
    };
    cx.found.all("Entries").into_iter().filter(is_listed).map(as_block).collect()
}

fn as_block(entry: &Json) -> Value {
    let number = |path| entry.at(path).as_i64().unwrap_or_default();
    json!({
        "action": entry.text("RuleAction"),
        "cidr_block": entry.text("CidrBlock"),
        "from_port": number("PortRange.From"),
        "icmp_code": number("IcmpTypeCode.Code"),
        "icmp_type": number("IcmpTypeCode.Type"),
        "ipv6_cidr_block": entry.text("Ipv6CidrBlock"),
        "protocol": entry.text("Protocol"),
        "rule_no": number("RuleNumber"),
        "to_port": number("PortRange.To"),
    })
    .into()
}

/// Writes each configured rule, and removes whatever else the ACL had.
pub async fn set_first(cx: Context) -> Result<()> {
    for direction in ["ingress", "egress"] {
        write(&cx, direction, &read(&cx, direction)).await?;
    }
    Ok(())
}

pub async fn change(cx: Context, direction: &'static str) -> Result<()> {
    write(&cx, direction, cx.prior.get(direction)).await
}

async fn write(cx: &Context, direction: &str, old: &Value) -> Result<()> {
    let new = cx.get(direction).items();
    new.iter().try_for_each(refuse_idle_ports)?;
    let has_number_of = |rule: &Value, other: &Value| rule.get("rule_no") == other.get("rule_no");
    let place = |rule: &Value| {
        let number = rule.get("rule_no").int();
        json!({"NetworkAclId": cx.id(), "Egress": direction == "egress", "RuleNumber": number})
    };
    for rule in old.items().iter().filter(|rule| !new.iter().any(|kept| has_number_of(rule, kept))) {
        delete(cx, place(rule)).await?;
    }
    for rule in new {
        let mut entry = traffic(rule);
        entry["RuleAction"] = rule.get("action").text().to_lowercase().into();
        for member in ["NetworkAclId", "Egress", "RuleNumber"] {
            entry[member] = place(rule)[member].take();
        }
        match old.items().iter().find(|earlier| has_number_of(rule, earlier)) {
            Some(earlier) if !cx.creating && key(earlier) == key(rule) => {}
            Some(_) => replace(cx, place(rule), entry).await?,
            None => create(cx, entry).await?,
        }
    }
    Ok(())
}

/// AWS would ignore the ports, and match more than the rule seems to.
fn refuse_idle_ports(rule: &Value) -> Result<()> {
    let has_ports = rule.get("from_port").is_set() || rule.get("to_port").is_set();
    if has_ports && protocols::number(rule.get("protocol").text()) == Some(-1) {
        return Err(Error::failed(
            "A rule for all protocols matches all ports, so from_port and to_port must be 0.",
        ));
    }
    Ok(())
}

/// One step leaves no moment without the rule. The peer takes two, so a role may lack this call.
async fn replace(cx: &Context, place: Json, entry: Json) -> Result<()> {
    match cx.call("ReplaceNetworkAclEntry", entry.clone()).await {
        Err(error) if error.is_denied() => {
            delete(cx, place).await?;
            create(cx, entry).await
        }
        replaced => replaced.map(drop),
    }
}

async fn create(cx: &Context, entry: Json) -> Result<()> {
    cx.send(&call("CreateNetworkAclEntry").repeat_gives("NetworkAclEntryAlreadyExists"), entry)
        .await
        .map(drop)
}

async fn delete(cx: &Context, place: Json) -> Result<()> {
    cx.send(&call("DeleteNetworkAclEntry").tolerate("InvalidNetworkAclEntry.NotFound"), place).await.map(drop)
}

pub fn rules(rules: Rules, direction: &str) -> Rules {
    let at = |name: &str| format!("{direction}.{name}");
    rules
        .set_key_with(direction, key)
        .ignore_case(&at("action"))
        .check(&at("cidr_block"), checks::ipv4_cidr)
        .check(&at("ipv6_cidr_block"), checks::ipv6_cidr)
        .check(&at("from_port"), checks::between(0..=65535))
        .check(&at("to_port"), checks::between(0..=65535))
        .check(&at("protocol"), protocols::check)
}

fn key(rule: &Value) -> Value {
    let numbers =
        ["rule_no", "from_port", "to_port", "icmp_type", "icmp_code"].map(|name| rule.get(name).int());
    let blocks = ["cidr_block", "ipv6_cidr_block"].map(|name| rule.get(name).text());
    let (action, protocol) = (rule.get("action").text(), rule.get("protocol").text());
    json!([numbers, blocks, action.to_lowercase(), protocols::number(protocol)]).into()
}
