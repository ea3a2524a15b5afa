"""Network interfaces keep their prefixes, type, primary IPv6 address and ENA Express settings."""

from __future__ import annotations

from .ec2_networks import free_block
from .modelled import Document, Exchange, handles

PREFIX_LENGTHS = {"Ipv4": 28, "Ipv6": 80}


def extras(call: Exchange, interface: str) -> Document:
    kept: Document = call.store("network interfaces").setdefault(interface, {})
    return kept


def add_prefixes(call: Exchange, interface: str) -> None:
    for family, length in PREFIX_LENGTHS.items():
        held = extras(call, interface).setdefault(family, [])
        named = call.input.get(f"{family}Prefixes", [])
        held += [each if isinstance(each, str) else each[f"{family}Prefix"] for each in named]
        for _ in range(call.input.get(f"{family}PrefixCount", 0)):
            described = call.ask("DescribeNetworkInterfaces", NetworkInterfaceIds=[interface])["NetworkInterfaces"]
            subnet = call.ask("DescribeSubnets", SubnetIds=[described[0]["SubnetId"]])["Subnets"][0]
            ipv6 = [each["Ipv6CidrBlock"] for each in subnet.get("Ipv6CidrBlockAssociationSet", [])]
            held.append(free_block(subnet["CidrBlock"] if family == "Ipv4" else ipv6[0], length, held))


def keep(call: Exchange, interface: str, *members: str) -> None:
    extras(call, interface).update({member: call.input[member] for member in members if member in call.input})


@handles("ec2", "CreateNetworkInterface")
def create(call: Exchange) -> None:
    interface = call.forward()["NetworkInterface"]["NetworkInterfaceId"]
    keep(call, interface, "InterfaceType", "EnablePrimaryIpv6")
    add_prefixes(call, interface)


@handles("ec2", "AssignPrivateIpAddresses", "AssignIpv6Addresses")
def assign(call: Exchange) -> None:
    call.forward()
    add_prefixes(call, call.input["NetworkInterfaceId"])


@handles("ec2", "UnassignPrivateIpAddresses", "UnassignIpv6Addresses")
def unassign(call: Exchange) -> None:
    call.forward()
    kept = extras(call, call.input["NetworkInterfaceId"])
    for family in PREFIX_LENGTHS:
        kept[family] = [each for each in kept.get(family, []) if each not in call.input.get(f"{family}Prefixes", [])]


@handles("ec2", "ModifyNetworkInterfaceAttribute", "AttachNetworkInterface")
def modify(call: Exchange) -> None:
    call.forward()
    interface = call.input["NetworkInterfaceId"]
    if call.operation == "AttachNetworkInterface":
        extras(call, interface).pop("EnaSrdSpecification", None)
    keep(call, interface, "Description", "EnablePrimaryIpv6", "EnaSrdSpecification", "NetworkCardIndex")


@handles("ec2", "DescribeNetworkInterfaces")
def describe(call: Exchange) -> Document | None:
    if not (every := call.store("network interfaces")):
        return None
    reply = call.forward()
    for interface in reply.get("NetworkInterfaces", []):
        kept = every.get(interface["NetworkInterfaceId"], {})
        for family in PREFIX_LENGTHS:
            interface[f"{family}Prefixes"] = [{f"{family}Prefix": prefix} for prefix in kept.get(family, [])]
        if "InterfaceType" in kept:
            interface["InterfaceType"] = kept["InterfaceType"]
        if "Description" in kept:
            interface["Description"] = kept["Description"].get("Value", "")
        for index, address in enumerate(interface.get("Ipv6Addresses", [])):
            interface.setdefault("Ipv6Address", address["Ipv6Address"])
            address["IsPrimaryIpv6"] = index == 0 and kept.get("EnablePrimaryIpv6", False)
        of_attachment = {
            member: kept[member] for member in ("EnaSrdSpecification", "NetworkCardIndex") if member in kept
        }
        interface.get("Attachment", {}).update(of_attachment)
    return reply
