//! `aws_route53_resolver_endpoint`.

use engine::{Context, Definition, JsonExt, Result, Status, call};
use planner::checks;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const ADDRESSES: &str = "ListResolverEndpointIpAddresses";
const CHANGEABLE: &[&str] = &[
    "name",
    "protocols",
    "resolver_endpoint_type",
    "rni_enhanced_metrics_enabled",
    "target_name_server_metrics_enabled",
];

pub fn define() -> Definition {
    let rules = super::rules()
        .check("ip_address.ip", checks::ip_address)
        .check("ip_address.ipv6", checks::ipv6_address)
        .in_place(&["ip_address.ipv6"])
        .set_key("ip_address", &["subnet_id", "ip", "ipv6"]);
    super::identified_by("ResolverEndpointId")
        .planned_by(rules)
        .status(Status { ready: &["OPERATIONAL"], failed: &["ACTION_NEEDED"], ..super::STATUS })
        .create(super::with_token("CreateResolverEndpoint").at("ResolverEndpoint"))
        .read(call("GetResolverEndpoint").at("ResolverEndpoint"))
        .side_read(call(ADDRESSES).reads(&["ip_address"]))
        .update(call("UpdateResolverEndpoint").sends_changed(CHANGEABLE).then_wait())
        .update_with(&["ip_address"], change_addresses)
        .delete(call("DeleteResolverEndpoint").then_wait())
}

pub fn lookup() -> Definition {
    let search = call("ListResolverEndpoints").at("ResolverEndpoints").implies(&["resolver_endpoint_id"]);
    super::identified_by("ResolverEndpointId")
        .as_data_source()
        .search(search)
        .narrow(|cx, mut endpoints| {
            let id = cx.text("resolver_endpoint_id");
            endpoints.retain(|endpoint| id.is_empty() || endpoint["Id"] == id);
            Ok(endpoints)
        })
        .side_read_with(&["ip_addresses"], |cx: Context| async move {
            let listed = cx.run(&call(ADDRESSES)).await?;
            let addresses = [listed.all("IpAddresses.Ip"), listed.all("IpAddresses.Ipv6")].concat();
            Ok(json!({"ip_addresses": addresses}).into())
        })
        .member("resolver_endpoint_id", "Id")
        .member("vpc_id", "HostVPCId")
}

/// An endpoint must keep two addresses at all times, so the new ones come first.
async fn change_addresses(mut cx: Context) -> Result<()> {
    let listed = cx.call(ADDRESSES, json!({"ResolverEndpointId": cx.id()})).await?;
    let mut spare = listed.all("IpAddresses");
    let mut wanted: Vec<Json> = cx.config.get("ip_address").items().iter().map(address).collect();
    // One that names its address has the first claim on it.
    wanted.sort_by_key(|address| address["Ip"].is_null());
    let mut changes = Vec::new();
    for address in wanted {
        let agrees = |held: &Json, member: &str| address[member].is_null() || address[member] == held[member];
        match spare.iter().position(|held| ["SubnetId", "Ip", "Ipv6"].iter().all(|it| agrees(held, it))) {
            Some(index) => drop(spare.remove(index)),
            None => changes.push(("AssociateResolverEndpointIpAddress", address)),
        }
    }
    for held in spare {
        let address = json!({"IpId": held["IpId"], "SubnetId": held["SubnetId"], "Ip": held["Ip"]});
        changes.push(("DisassociateResolverEndpointIpAddress", address));
    }
    for (operation, address) in changes {
        let change = call(operation).repeat_gives("ResourceExistsException").repeat_gives(super::GONE);
        cx.send(&change, json!({"ResolverEndpointId": cx.id(), "IpAddress": address})).await?;
        cx.wait_until_ready().await?;
    }
    Ok(())
}

fn address(block: &Value) -> Json {
    let if_set = |name| Some(block.get(name).text()).filter(|text| !text.is_empty());
    json!({"SubnetId": if_set("subnet_id"), "Ip": if_set("ip"), "Ipv6": if_set("ipv6")})
}
