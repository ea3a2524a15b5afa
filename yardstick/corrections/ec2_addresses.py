"""Elastic IP addresses keep their pools, and show the NAT gateway or the private address that they serve."""

from __future__ import annotations

from .ec2_nat import gateways, in_use
from .modelled import Document, Exchange, Refusal, handles


@handles("ec2", "AllocateAddress")
def allocate(call: Exchange) -> None:
    given = call.input
    call.store("addresses")[call.forward()["AllocationId"]] = {
        "NetworkBorderGroup": given.get("NetworkBorderGroup", call.region),
        "PublicIpv4Pool": given.get("PublicIpv4Pool", given.get("IpamPoolId", "amazon")),
        **{member: given[member] for member in ("CustomerOwnedIpv4Pool",) if member in given},
    }


@handles("ec2", "AssociateAddress")
def associate(call: Exchange) -> None:
    call.store("associated private addresses")[call.forward()["AssociationId"]] = call.input.get("PrivateIpAddress")


@handles("ec2", "DescribeAddresses")
def describe(call: Exchange) -> Document:
    reply, of_gateways = call.forward(), in_use(gateways.all(call))
    for address in reply.get("Addresses", []):
        address.update(call.store("addresses").get(address.get("AllocationId"), {}))
        if private := call.store("associated private addresses").get(address.get("AssociationId")):
            address["PrivateIpAddress"] = private
        if used := of_gateways.get(address.get("AllocationId")):
            address.update(used, PrivateIpAddress=used["PrivateIp"])
    return reply


@handles("ec2", "ReleaseAddress")
def release(call: Exchange) -> None:
    if call.input.get("AllocationId") in in_use(gateways.all(call)):
        raise Refusal("InvalidIPAddress.InUse", "The address is in use.")
