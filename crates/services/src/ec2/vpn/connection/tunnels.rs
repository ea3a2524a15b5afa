//! A connection's two tunnels, which AWS lists in no fixed order.

use engine::{Context, JsonExt, Result};
use roxmltree::{Document, Node};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::options;

pub const TUNNELS: [&str; 2] = ["tunnel1", "tunnel2"];
/// What only the customer gateway's configuration tells: each attribute, and the elements that lead to it.
const IN_CONFIGURATION: [(&str, &str); 6] = [
    ("address", "vpn_gateway tunnel_outside_address ip_address"),
    ("bgp_asn", "vpn_gateway bgp asn"),
    ("bgp_holdtime", "vpn_gateway bgp hold_time"),
    ("cgw_inside_address", "customer_gateway tunnel_inside_address ip_address"),
    ("preshared_key", "ike pre_shared_key"),
    ("vgw_inside_address", "vpn_gateway tunnel_inside_address ip_address"),
];

/// The attributes of both tunnels.
pub fn paths(names: impl Iterator<Item = &'static str>) -> &'static [&'static str] {
    let of_both = names.flat_map(|name| TUNNELS.map(|tunnel| &*format!("{tunnel}_{name}").leak()));
    of_both.collect::<Vec<_>>().leak()
}

pub fn attributes() -> &'static [&'static str] {
    paths(options::arguments().chain(IN_CONFIGURATION.map(|(name, _)| name)))
}

pub fn add_both(cx: &Context, input: &mut Json) {
    let request = |tunnel| {
        options::to_request(|name| Some(cx.get(&format!("{tunnel}_{name}"))).filter(|it| it.is_set()))
    };
    let [first, second] = TUNNELS.map(request);
    // The query format has no way to write an empty element, so the second would take the place of the first.
    let first = match first == json!({}) && second != json!({}) {
        true => json!({"StartupAction": options::default_of("startup_action")}),
        false => first,
    };
    if first != json!({}) {
        input["Options"]["TunnelOptions"] = json!([first, second]);
    }
}

/// Each change takes its tunnel down for some minutes, so the second waits until the first is back.
pub async fn change(mut cx: Context) -> Result<()> {
    for tunnel in TUNNELS {
        let changed = |name: &str| {
            Some(format!("{tunnel}_{name}")).filter(|path| cx.changed(path)).map(|path| cx.get(&path))
        };
        let request = options::to_request(changed);
        let storage = cx.changed("preshared_key_storage").then(|| cx.text("preshared_key_storage"));
        if request == json!({}) && storage.is_none() {
            continue;
        }
        let input = json!({
            "VpnConnectionId": cx.id(),
            "VpnTunnelOutsideIpAddress": cx.prior.get(&format!("{tunnel}_address")).text(),
            "TunnelOptions": request,
            "PreSharedKeyStorage": storage,
        });
        cx.send(&super::modify("ModifyVpnTunnelOptions"), input).await?;
        cx.wait_until_ready().await?;
    }
    Ok(())
}

pub fn read(cx: &Context) -> Value {
    let mut tunnels: Vec<Value> = match Document::parse(cx.found.text("CustomerGatewayConfiguration")) {
        Ok(document) => {
            let elements =
                document.root_element().children().filter(|node| node.has_tag_name("ipsec_tunnel"));
            elements.map(|element| describe(cx, element)).collect()
        }
        // AWS leaves the configuration out while the connection is changing.
        Err(_) => return Value::Null,
    };
    tunnels.sort_by(|left, right| left.get("address").cmp(right.get("address")));
    if is_reversed(&cx.prior, &tunnels) {
        tunnels.reverse();
    }
    let mut read = Value::Null;
    for (tunnel, held) in TUNNELS.iter().zip(&tunnels) {
        for (name, value) in held.entries() {
            let path = format!("{tunnel}_{name}");
            read.insert(&path, as_written(name, value, cx.prior.get(&path)));
        }
    }
    read
}

fn describe(cx: &Context, element: Node) -> Value {
    let text_at = |path: &str| {
        let found =
            path.split(' ').try_fold(element, |node, name| node.children().find(|it| it.has_tag_name(name)));
        found.and_then(|node| node.text()).unwrap_or_default().trim()
    };
    let mut listed = cx.found.all("Options.TunnelOptions").into_iter();
    let reply = listed.find(|options| options["OutsideIpAddress"] == text_at(IN_CONFIGURATION[0].1));
    let mut tunnel = Value::object(
        options::arguments().map(|name| (name, options::from_reply(reply.unwrap_or(&Json::Null), name))),
    );
    for (name, path) in IN_CONFIGURATION {
        tunnel.insert(name, text_at(path));
    }
    tunnel.insert("bgp_holdtime", tunnel.get("bgp_holdtime").text().parse::<i64>().unwrap_or_default());
    tunnel
}

/// A tunnel is known by its address. A new one is known by whatever was configured for it, and not for the other.
fn is_reversed(known: &Value, tunnels: &[Value]) -> bool {
    let agreements = |order: [&str; 2], name: &str| {
        let pairs = order
            .into_iter()
            .zip(tunnels)
            .map(|(tunnel, held)| (known.get(&format!("{tunnel}_{name}")), held));
        pairs
            .filter(|(written, held)| {
                written.is_set() && is_same(&written.to_json(), &held.get(name).to_json())
            })
            .count()
    };
    let names = ["address", "preshared_key", "inside_cidr"].into_iter().chain(options::arguments());
    let mut votes = names.map(|name| (agreements(TUNNELS, name), agreements([TUNNELS[1], TUNNELS[0]], name)));
    votes
        .find(|(straight, reversed)| straight != reversed)
        .is_some_and(|(straight, reversed)| reversed > straight)
}

/// A set that was cleared holds AWS's whole default, and a key in Secrets Manager is not shown.
fn as_written(name: &str, held: &Value, written: &Value) -> Value {
    let is_cleared =
        !written.is_set() && !held.items().is_empty() && is_same(&held.to_json(), &options::default_of(name));
    match held {
        _ if is_cleared => Value::List(Vec::new()),
        Value::String(key) if name == "preshared_key" && key.contains("REDACTED") && written.is_set() => {
            written.clone()
        }
        Value::Null if name == "enable_tunnel_lifecycle_control" => false.into(),
        Value::Null if options::default_of(name).is_number() => 0.into(),
        Value::Null if options::default_of(name).is_string() => "".into(),
        held => held.clone(),
    }
}

fn is_same(left: &Json, right: &Json) -> bool {
    let (left, right) = (left.all(""), right.all(""));
    left.len() == right.len() && left.iter().all(|item| right.contains(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_reversed_for(known: Json) -> bool {
        let low = json!({"address": "1.1.1.1", "preshared_key": "low", "ike_versions": ["ikev1"]});
        let high = json!({"address": "2.2.2.2", "preshared_key": "high", "ike_versions": ["ikev2"]});
        is_reversed(&known.into(), &[low.into(), high.into()])
    }

    #[test]
    fn a_new_tunnel_is_known_by_what_was_configured() {
        assert!(!is_reversed_for(json!({})));
        assert!(is_reversed_for(json!({"tunnel1_preshared_key": "high"})));
        assert!(is_reversed_for(json!({"tunnel2_ike_versions": ["ikev1"]})));
    }

    #[test]
    fn a_tunnel_keeps_its_address_when_the_keys_are_swapped() {
        assert!(!is_reversed_for(json!({"tunnel1_address": "1.1.1.1", "tunnel1_preshared_key": "high"})));
    }
}
