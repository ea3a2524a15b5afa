//! A network interface's addresses and prefixes. Each kind is given as a set, as a count, or as an ordered list.

use crate::common::hash;
use engine::{Context, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

struct Kind {
    set: &'static str,
    count: &'static str,
    /// Used in place of the others if its `_enabled` twin is true.
    list: Option<&'static str>,
    /// The list in every call, and the member of its items where they are structures.
    members: (&'static str, &'static str),
    count_member: &'static str,
    operations: (&'static str, &'static str),
}

const FOR_IPV4: (&str, &str) = ("AssignPrivateIpAddresses", "UnassignPrivateIpAddresses");
const FOR_IPV6: (&str, &str) = ("AssignIpv6Addresses", "UnassignIpv6Addresses");
const PRIVATE: Kind = Kind {
    set: "private_ips",
    count: "private_ips_count",
    list: Some("private_ip_list"),
    members: ("PrivateIpAddresses", "PrivateIpAddress"),
    count_member: "SecondaryPrivateIpAddressCount",
    operations: FOR_IPV4,
};
const IPV6: Kind = Kind {
    set: "ipv6_addresses",
    count: "ipv6_address_count",
    list: Some("ipv6_address_list"),
    members: ("Ipv6Addresses", "Ipv6Address"),
    count_member: "Ipv6AddressCount",
    operations: FOR_IPV6,
};
const IPV4_PREFIXES: Kind = Kind {
    set: "ipv4_prefixes",
    count: "ipv4_prefix_count",
    list: None,
    members: ("Ipv4Prefixes", "Ipv4Prefix"),
    count_member: "Ipv4PrefixCount",
    operations: FOR_IPV4,
};
const IPV6_PREFIXES: Kind = Kind {
    set: "ipv6_prefixes",
    count: "ipv6_prefix_count",
    list: None,
    members: ("Ipv6Prefixes", "Ipv6Prefix"),
    count_member: "Ipv6PrefixCount",
    operations: FOR_IPV6,
};
const KINDS: [Kind; 4] = [PRIVATE, IPV6, IPV4_PREFIXES, IPV6_PREFIXES];
pub const ATTRIBUTES: &[&str] = &[
    "ipv4_prefix_count",
    "ipv4_prefixes",
    "ipv6_address_count",
    "ipv6_address_list",
    "ipv6_addresses",
    "ipv6_prefix_count",
    "ipv6_prefixes",
    "private_ip_list",
    "private_ips",
    "private_ips_count",
];

impl Kind {
    /// The primary private address is in the set and the list, but not in the count.
    fn uncounted(&self) -> usize {
        usize::from(self.set == PRIVATE.set)
    }

    fn enabled_list(&self, cx: &Context) -> Option<&'static str> {
        self.list.filter(|list| cx.get(&format!("{list}_enabled")).is_true())
    }

    /// None if the configuration names no addresses.
    fn named<'a>(&self, cx: &'a Context) -> Option<Vec<&'a str>> {
        let attribute = self.enabled_list(cx).unwrap_or(self.set);
        cx.is_configured(attribute).then(|| cx.get(attribute).items().iter().map(Value::text).collect())
    }

    fn counted(&self, cx: &Context) -> Option<usize> {
        let count = usize::try_from(cx.get(self.count).int()).ok();
        count.filter(|_| cx.is_configured(self.count) && self.enabled_list(cx).is_none())
    }

    /// Adds the addresses of a list one at a time, since AWS keeps no order within a call.
    async fn change(&self, cx: &Context) -> Result<()> {
        let mut held: Vec<&str> =
            cx.prior.get(self.list.unwrap_or(self.set)).items().iter().map(Value::text).collect();
        let (is_ordered, named) = (self.enabled_list(cx).is_some(), self.named(cx));
        if let Some(named) = named.as_ref().filter(|_| cx.changed(self.enabled_list(cx).unwrap_or(self.set)))
        {
            let in_place = held.iter().zip(named).take_while(|(old, new)| old == new).count();
            let (kept, leaving): (Vec<&str>, Vec<&str>) = match is_ordered {
                true => (held[..in_place].to_vec(), held[in_place..].to_vec()),
                false => held.iter().partition(|address| named.contains(address)),
            };
            self.write(cx, self.operations.1, &leaving).await?;
            let coming: Vec<&str> = named.iter().copied().filter(|address| !kept.contains(address)).collect();
            for addresses in coming.chunks(if is_ordered { 1 } else { usize::MAX }) {
                self.write(cx, self.operations.0, addresses).await?;
            }
            held = [kept, coming].concat();
        }
        let Some(count) = self.counted(cx).map(|count| count + self.uncounted()) else { return Ok(()) };
        if count > held.len() {
            let input = json!({"NetworkInterfaceId": cx.id(), self.count_member: count - held.len()});
            return cx.call(self.operations.0, input).await.map(drop);
        }
        let is_spare = |address: &&str| {
            *address != cx.prior.get("private_ip").text()
                && named.as_ref().is_none_or(|named| !named.contains(address))
        };
        let spare: Vec<&str> = held.iter().copied().rev().filter(is_spare).take(held.len() - count).collect();
        self.write(cx, self.operations.1, &spare).await
    }

    async fn write(&self, cx: &Context, operation: &'static str, addresses: &[&str]) -> Result<()> {
        if !addresses.is_empty() {
            let input = json!({"NetworkInterfaceId": cx.id(), self.members.0: addresses});
            cx.send(&call(operation).repeat_gives("InvalidParameterValue"), input).await?;
        }
        Ok(())
    }
}

/// A create takes addresses or a count, and not both. The rest follows as an update.
pub fn add_first(cx: &Context, input: &mut Json) {
    for kind in KINDS {
        let (list, member) = kind.members;
        match (kind.named(cx).filter(|named| !named.is_empty()), kind.counted(cx)) {
            (Some(mut named), _) => {
                if kind.enabled_list(cx).is_none() {
                    // Only to match the peer, so that the same address of a set becomes the primary one.
                    named.sort_by_cached_key(|address| hash::of(&format!("{address};")).to_string());
                }
                input[list] = named.into_iter().map(|address| json!({member: address})).collect();
            }
            // A count of 0 overrides a subnet that assigns IPv6 addresses.
            (None, Some(count)) if count > 0 || kind.set == IPV6.set => {
                input[kind.count_member] = count.into()
            }
            (None, _) => {}
        }
    }
    match input.get_mut("PrivateIpAddresses").and_then(Json::as_array_mut) {
        Some(listed) => {
            let chosen =
                listed.iter().position(|address| address["PrivateIpAddress"] == cx.text("private_ip"));
            for (index, address) in listed.iter_mut().enumerate() {
                address["Primary"] = (index == chosen.unwrap_or(0)).into();
            }
        }
        None => input["PrivateIpAddress"] = cx.get("private_ip").to_json(),
    }
}

pub async fn change(cx: Context) -> Result<()> {
    for kind in KINDS {
        kind.change(&cx).await?;
    }
    Ok(())
}

pub fn read(cx: &Context) -> Value {
    let mut read = Value::Null;
    for kind in KINDS {
        let held = cx.found.all(&format!("{}.{}", kind.members.0, kind.members.1));
        read.insert(kind.count, held.len().saturating_sub(kind.uncounted()) as i64);
        for attribute in kind.list.into_iter().chain([kind.set]) {
            read.insert(attribute, held.iter().copied().collect::<Value>());
        }
    }
    read
}

pub fn has_primary_ipv6(cx: &Context) -> Value {
    match cx.found.all("Ipv6Addresses")[..] {
        [] => cx.prior.get("enable_primary_ipv6").clone(),
        ref held => held.iter().any(|address| address["IsPrimaryIpv6"] == true).into(),
    }
}
