//! An instance's network interfaces and security groups, as they are launched and read.

use engine::{Context, Definition, JsonExt, Result, call};
use planner::is_set;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::volumes::if_set;

pub const BY_HAND: &[&str] = &[
    "associate_public_ip_address",
    "network_interface",
    "primary_network_interface",
    "secondary_private_ips",
    "security_groups",
];
const OF_PRIMARY_INTERFACE: &[&str] = &[
    "associate_public_ip_address",
    "enable_primary_ipv6",
    "ipv6_address_count",
    "ipv6_addresses",
    "primary_network_interface",
    "primary_network_interface_id",
    "secondary_private_ips",
    "source_dest_check",
];
/// Members of the launch that go on the interface when one is described, with their names there.
const MOVED: [(&str, &str); 6] = [
    ("SubnetId", "SubnetId"),
    ("SecurityGroupIds", "Groups"),
    ("PrivateIpAddress", "PrivateIpAddress"),
    ("Ipv6AddressCount", "Ipv6AddressCount"),
    ("Ipv6Addresses", "Ipv6Addresses"),
    ("EnablePrimaryIpv6", "PrimaryIpv6"),
];

pub fn declare(instance: Definition) -> Definition {
    let secondary_interface = [
        ("delete_on_termination", "Attachment.DeleteOnTermination"),
        ("device_index", "Attachment.DeviceIndex"),
        ("network_card_index", "Attachment.NetworkCardIndex"),
        ("private_ip_addresses", "PrivateIpAddresses.PrivateIpAddress"),
    ];
    instance
        .member("private_ip", "PrivateIpAddress")
        .member("private_dns", "PrivateDnsName")
        .member("public_ip", "PublicIpAddress")
        .member("public_dns", "PublicDnsName")
        .member("ipv6_addresses", "Ipv6Addresses.Ipv6Address")
        .member("vpc_security_group_ids", "SecurityGroupIds")
        .member("vpc_security_group_ids", "SecurityGroups.GroupId")
        .member("secondary_network_interface", "SecondaryInterfaces")
        .members_in("secondary_network_interface", &secondary_interface)
        .derive_several(&["secondary_network_interface.private_ip_address_count"], with_address_counts)
        .derive_several(OF_PRIMARY_INTERFACE, of_primary_interface)
        .ignore_after_lookup("associate_public_ip_address", has_elastic_address)
        .derive("network_interface", attached_as_written)
        .side_read_with(&["security_groups"], group_names)
        .in_bulk(crate::ec2::bulk("DescribeVpcs", "Vpcs.VpcId", "vpc-id"))
        .update(
            call("ModifyInstanceAttribute")
                .sends(&["source_dest_check"])
                .when(is_set("network_interface").not()),
        )
}

pub fn add_to_launch(cx: &Context, input: &mut Json) {
    add_groups(cx, input);
    // A subnet without IPv6 may refuse any mention of it.
    for (member, none) in [("Ipv6AddressCount", json!(0)), ("EnablePrimaryIpv6", json!(false))] {
        if input[member] == none {
            input[member] = Json::Null;
        }
    }
    let blocks = ["primary_network_interface", "network_interface"];
    let existing: Vec<Json> = blocks.iter().flat_map(|block| cx.get(block).items()).map(attachment).collect();
    if !existing.is_empty() {
        input["NetworkInterfaces"] = existing.into();
    } else if needs_interface(cx) {
        input["NetworkInterfaces"] = json!([new_interface(cx, input)]);
    }
}

/// A spot request takes addresses only on an interface.
pub fn add_to_spot_launch(cx: &Context, launch: &mut Json) {
    let ipv6 = cx.get("ipv6_addresses").items().iter().map(|address| json!({"Ipv6Address": address.text()}));
    let addresses = [
        ("EnablePrimaryIpv6", if_set(&cx.object, "enable_primary_ipv6")),
        ("Ipv6AddressCount", if_set(&cx.object, "ipv6_address_count")),
        ("Ipv6Addresses", Some(ipv6.collect::<Json>()).filter(|all| *all != json!([])).into()),
        ("PrivateIpAddress", if_set(&cx.object, "private_ip")),
    ];
    let has_addresses = addresses.iter().any(|(_, value)| !value.is_null());
    for (member, value) in addresses {
        launch[member] = value;
    }
    add_to_launch(cx, launch);
    if has_addresses && launch["NetworkInterfaces"].is_null() {
        launch["NetworkInterfaces"] = json!([new_interface(cx, launch)]);
    }
    launch.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
}

/// In a subnet AWS takes only ids, so there the peer takes `security_groups` for ids too.
fn add_groups(cx: &Context, input: &mut Json) {
    let written = cx.get("security_groups").items();
    if !written.is_empty() {
        let member = if cx.get("subnet_id").is_set() { "SecurityGroupIds" } else { "SecurityGroups" };
        let others = input.all(member).into_iter().cloned();
        input[member] = others.chain(written.iter().map(Value::to_json)).collect();
    }
}

/// Whether the launch has settings that exist only on an interface.
fn needs_interface(cx: &Context) -> bool {
    let public = cx.get("associate_public_ip_address");
    let has_secondary = cx.get("secondary_private_ips").is_set();
    if cx.get("subnet_id").is_set() {
        return has_secondary || !public.is_null();
    }
    // A default subnet gives a public address unasked, and an interface takes no group by name.
    let declines_public = !public.is_null() && !public.is_true();
    (has_secondary || declines_public) && !cx.get("security_groups").is_set()
}

/// AWS takes no network setting beside an interface, so they all move into it.
fn new_interface(cx: &Context, input: &mut Json) -> Json {
    let public = cx.get("associate_public_ip_address").to_json();
    let mut interface = json!({"DeviceIndex": 0, "AssociatePublicIpAddress": public});
    for (on_instance, on_interface) in MOVED {
        interface[on_interface] = input[on_instance].take();
    }
    let secondary = cx.get("secondary_private_ips").items();
    if !secondary.is_empty() {
        let address = |address: &Value| json!({"PrivateIpAddress": address.text(), "Primary": false});
        interface["PrivateIpAddresses"] = secondary.iter().map(address).collect();
    }
    interface
}

fn attachment(block: &Value) -> Json {
    json!({
        "NetworkInterfaceId": block.get("network_interface_id").text(),
        "DeviceIndex": block.get("device_index").int(),
        "NetworkCardIndex": if_set(block, "network_card_index"),
        "DeleteOnTermination": block.get("delete_on_termination").to_json(),
    })
}

/// Each network card numbers its own devices.
fn interface_at(cx: &Context, card: i64, device: i64) -> Option<&Json> {
    cx.found.all("NetworkInterfaces").into_iter().find(|interface| {
        let attachment = &interface["Attachment"];
        attachment["DeviceIndex"] == device && attachment["NetworkCardIndex"].as_i64().unwrap_or(0) == card
    })
}

pub fn primary_interface(cx: &Context) -> Option<&Json> {
    interface_at(cx, 0, 0)
}

pub fn of_primary_interface(cx: &Context) -> Value {
    let Some(interface) = primary_interface(cx) else { return Value::Null };
    let mut private = interface.all("PrivateIpAddresses");
    private.retain(|address| address["Primary"] != true);
    let private: Vec<&Json> = private.iter().map(|address| &address["PrivateIpAddress"]).collect();
    let ipv6 = ipv6_addresses(cx, interface);
    let mut attributes = Value::from(json!({
        "ipv6_address_count": ipv6.len(),
        "ipv6_addresses": ipv6,
        "primary_network_interface": [{
            "network_interface_id": interface["NetworkInterfaceId"],
            "delete_on_termination": interface["Attachment"]["DeleteOnTermination"],
        }],
        "primary_network_interface_id": interface["NetworkInterfaceId"],
        "secondary_private_ips": private,
    }));
    attributes.insert("associate_public_ip_address", has_public_address(cx, interface));
    if let Some(checks) = interface["SourceDestCheck"].as_bool() {
        attributes.insert("source_dest_check", checks);
    }
    if !ipv6.is_empty() {
        let has_primary = interface.all("Ipv6Addresses.IsPrimaryIpv6").iter().any(|flag| **flag == true);
        attributes.insert("enable_primary_ipv6", has_primary);
    }
    attributes
}

/// In the order known so far. AWS's own can vary, and another order would replace the instance.
fn ipv6_addresses<'a>(cx: &Context, interface: &'a Json) -> Vec<&'a Json> {
    let known = cx.prior.get("ipv6_addresses").items();
    let place = |address: &&Json| known.iter().position(|earlier| **address == earlier.text());
    let mut addresses = interface.all("Ipv6Addresses.Ipv6Address");
    addresses.sort_by_key(|address| place(address).unwrap_or(known.len()));
    addresses
}

/// A change of this replaces the instance. A stop takes the address away, which says nothing of the launch.
fn has_public_address(cx: &Context, interface: &Json) -> Value {
    let earlier = cx.prior.get("associate_public_ip_address");
    if cx.found.text("State.Name") != "running" && !earlier.is_null() {
        earlier.clone()
    } else {
        (!interface["Association"].is_null()).into()
    }
}

/// An Elastic IP reads as a public address, though the instance may have been launched without one.
async fn has_elastic_address(mut cx: Context) -> Result<bool> {
    if !cx.get("associate_public_ip_address").is_true() {
        return Ok(false);
    }
    cx.look().await?;
    let owner = primary_interface(&cx).map_or("", |interface| interface.text("Association.IpOwnerId"));
    Ok(!["", "amazon"].contains(&owner))
}

/// Only the places that the configuration fills: other resources attach interfaces too.
fn attached_as_written(cx: &Context) -> Value {
    let in_place_of = |block: &Value| {
        interface_at(cx, block.get("network_card_index").int(), block.get("device_index").int())
    };
    let block = |interface: &Json| {
        json!({
            "network_interface_id": interface["NetworkInterfaceId"],
            "device_index": interface["Attachment"]["DeviceIndex"],
            "network_card_index": interface["Attachment"]["NetworkCardIndex"],
            "delete_on_termination": interface["Attachment"]["DeleteOnTermination"],
        })
    };
    cx.prior.get("network_interface").items().iter().filter_map(in_place_of).map(block).collect()
}

fn with_address_counts(cx: &Context) -> Value {
    let counted = |interface: &Value| {
        let mut interface = interface.clone();
        let count = interface.get("private_ip_addresses").items().len();
        interface.insert("private_ip_address_count", json!(count));
        interface
    };
    let interfaces = cx.get("secondary_network_interface").items().iter().map(counted);
    Value::object([("secondary_network_interface", interfaces.collect())])
}

/// Groups have names of their own only in the default VPC.
async fn group_names(cx: Context) -> Result<Value> {
    let is_default = match cx.call("DescribeVpcs", json!({"VpcIds": [cx.found.text("VpcId")]})).await {
        Ok(reply) => reply.at("Vpcs.IsDefault") == true,
        // As with the peer, the caller need not be able to see the VPC.
        Err(error) if error.refusal().is_some() => false,
        Err(error) => return Err(error),
    };
    let (written, ids) = (cx.prior.get("security_groups"), cx.found.all("SecurityGroups.GroupId"));
    let is_by_id = written.is_set() && written.items().iter().all(|group| group.text().starts_with("sg-"));
    let groups: Value = match (is_by_id, is_default) {
        // The peer forgets ids written here, and so replaces the instance in every plan.
        (true, _) => ids.into_iter().collect(),
        (false, true) => cx.found.all("SecurityGroups.GroupName").into_iter().collect(),
        (false, false) => Value::List(Vec::new()),
    };
    Ok(Value::object([("security_groups", groups)]))
}
