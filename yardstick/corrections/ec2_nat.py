"""NAT gateways, zonal and regional, with any number of addresses."""

from __future__ import annotations

from ipaddress import ip_network
from itertools import islice, zip_longest

from .ec2_ids import new_id
from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles


def in_use(all_gateways: list[Document]) -> dict[str, Document]:
    """The addresses of the gateways that exist, by their allocation ids."""
    living = [gateway for gateway in all_gateways if gateway["State"] != "deleted"]
    return {
        it["AllocationId"]: it for gateway in living for it in gateway["NatGatewayAddresses"] if "AllocationId" in it
    }


def add(call: Exchange, gateway: Document, allocation: str | None, private: str | None, place: Document) -> None:
    held = gateway["NatGatewayAddresses"]
    free = (str(host) for host in islice(ip_network(gateway["its block"]).hosts(), 100, None))
    private = private or next(host for host in free if all(host != each["PrivateIp"] for each in held))
    address = {"PrivateIp": private, "IsPrimary": not held, "Status": "succeeded"}
    address["NetworkInterfaceId"] = gateway["NatGatewayId"].replace("nat", "eni")
    if allocation:
        if allocation in in_use([*gateways.all(call), gateway]):
            raise Refusal("Resource.AlreadyAssociated", f"{allocation} is already associated")
        public = call.ask("DescribeAddresses", AllocationIds=[allocation])["Addresses"][0]["PublicIp"]
        address |= {"AllocationId": allocation, "AssociationId": new_id("eipassoc"), "PublicIp": public}
    for zone in call.ask("DescribeAvailabilityZones")["AvailabilityZones"] if place else ():
        if zone["ZoneName"] == place.get("AvailabilityZone") or zone["ZoneId"] == place.get("AvailabilityZoneId"):
            address |= {"AvailabilityZone": zone["ZoneName"], "AvailabilityZoneId": zone["ZoneId"]}
    held.append(address)


def finish(call: Exchange, gateway: Document) -> None:
    gateway["NatGatewayAddresses"] = []
    if gateway["AvailabilityMode"] == "regional":
        zones = gateway.get("AvailabilityZoneAddresses", [])
        mode = "disabled" if zones else "enabled"
        gateway |= {"AutoProvisionZones": mode, "AutoScalingIps": mode, "RouteTableId": new_id("rtb")}
        gateway["its block"] = call.ask("DescribeVpcs", VpcIds=[gateway["VpcId"]])["Vpcs"][0]["CidrBlock"]
        for zone in zones:
            for allocation in zone["AllocationIds"]:
                add(call, gateway, allocation, None, zone)
        return
    subnet = call.ask("DescribeSubnets", SubnetIds=[gateway["SubnetId"]])["Subnets"][0]
    gateway |= {"VpcId": subnet["VpcId"], "its block": subnet["CidrBlock"]}
    add(call, gateway, gateway.get("AllocationId"), gateway.get("PrivateIpAddress"), {})
    private = gateway.get("SecondaryPrivateIpAddresses") or [None] * gateway.get("SecondaryPrivateIpAddressCount", 0)
    for allocation, address in zip_longest(gateway.get("SecondaryAllocationIds", []), private):
        add(call, gateway, allocation, address, {})


gateways = Kept(
    "ec2",
    key=("NatGatewayId",),
    create="CreateNatGateway",
    missing="NatGatewayNotFound",
    lists=("DescribeNatGateways",),
    delete="DeleteNatGateway",
    adds={"NatGatewayId": "nat-{hex}", "State": "available", "ConnectivityType": "public", "AvailabilityMode": "zonal"},
    renames={"Filter": "Filters"},
    ended={"State": "deleted"},
    tagged_by="NatGatewayId",
    finish=finish,
)


@handles("ec2", "AssociateNatGatewayAddress", "AssignPrivateNatGatewayAddress")
def add_addresses(call: Exchange) -> Document:
    gateway = gateways.find(call)
    for allocation, address in zip_longest(
        call.input.get("AllocationIds", []), call.input.get("PrivateIpAddresses", [])
    ):
        add(call, gateway, allocation, address, call.input)
    return gateway


@handles("ec2", "DisassociateNatGatewayAddress", "UnassignPrivateNatGatewayAddress")
def remove_addresses(call: Exchange) -> Document:
    gateway, named = (
        gateways.find(call),
        {*call.input.get("AssociationIds", ()), *call.input.get("PrivateIpAddresses", ())},
    )
    kept = [it for it in gateway["NatGatewayAddresses"] if not named & {it.get("AssociationId"), it["PrivateIp"]}]
    gateway["NatGatewayAddresses"] = kept
    return gateway
