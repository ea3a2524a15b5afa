"""VPCs and subnets: every attribute is kept, and address blocks can come from IPAM. Any pool id is a pool."""

from __future__ import annotations

from collections.abc import Iterable
from ipaddress import ip_network
from typing import Any

from moto.core.responses import ActionResult, EmptyResult
from moto.ec2.models.subnets import Subnet
from moto.ec2.models.vpcs import VPC
from moto.ec2.responses.dhcp_options import DHCPOptions
from moto.ec2.responses.subnets import Subnets
from moto.ec2.responses.vpcs import VPCs

from .patching import Method, overrides

POOLS = {"Ipv4": "10.128.0.0/9", "Ipv6": "2001:db8::/32"}
SUBNET_ATTRIBUTES = {
    "AssignIpv6AddressOnCreation.Value": "assign_ipv6_address_on_creation",
    "CustomerOwnedIpv4Pool": "customer_owned_ipv4_pool",
    "EnableDns64.Value": "enable_dns64",
    "EnableLniAtDeviceIndex": "enable_lni_at_device_index",
    "MapCustomerOwnedIpOnLaunch.Value": "map_customer_owned_ip_on_launch",
    "MapPublicIpOnLaunch.Value": "map_public_ip_on_launch",
}
NAME_OPTIONS = {
    "EnableResourceNameDnsAAAARecordOnLaunch.Value": "EnableResourceNameDnsAAAARecord",
    "EnableResourceNameDnsARecordOnLaunch.Value": "EnableResourceNameDnsARecord",
    "PrivateDnsHostnameTypeOnLaunch": "HostnameType",
}


def free_block(within: str, length: int, taken: Iterable[str]) -> str:
    used = [ip_network(block) for block in taken if block and (":" in block) == (":" in within)]
    blocks = ip_network(within).subnets(new_prefix=length)
    return str(next(block for block in blocks if not any(block.overlaps(other) for other in used)))


def vpc_blocks(vpcs: Iterable[Any]) -> list[str]:
    return [association["cidr_block"] for vpc in vpcs for association in vpc._cidr_block_association_set.values()]


def draw_ipv4_block(request: Any) -> None:
    if length := request._get_param("Ipv4NetmaskLength"):
        request.params["CidrBlock"] = free_block(POOLS["Ipv4"], length, vpc_blocks(request.ec2_backend.vpcs.values()))


def draw_ipv6_block(request: Any, vpc: Any) -> dict[str, Any]:
    taken = vpc_blocks(request.ec2_backend.vpcs.values())
    length = request._get_param("Ipv6NetmaskLength", 56)
    association: dict[str, Any] = vpc.associate_vpc_cidr_block("", True, request.region)
    association["cidr_block"] = request._get_param("Ipv6CidrBlock") or free_block(POOLS["Ipv6"], length, taken)
    association["ipv6_pool"] = "IPAM Managed"
    return association


@overrides(VPC)
def get_cidr_block_association_set(self: Any, original: Method, ipv6: bool = False) -> Any:
    for association in (associations := original(ipv6)):
        association["network_border_group"] = association.get("ipv6_cidr_block_network_border_group")
    return associations


@overrides(VPCs)
def create_vpc(self: Any, original: Method) -> Any:
    draw_ipv4_block(self)
    created = original()
    if self._get_param("Ipv6IpamPoolId"):
        draw_ipv6_block(self, created.result["Vpc"])
    return created


@overrides(VPCs)
def associate_vpc_cidr_block(self: Any, original: Method) -> Any:
    vpc = self.ec2_backend.get_vpc(self._get_param("VpcId"))
    if self._get_param("Ipv6IpamPoolId"):
        association = draw_ipv6_block(self, vpc)
    elif self._get_param("AmazonProvidedIpv6CidrBlock"):
        association = vpc.associate_vpc_cidr_block("", True, self.region)
    else:
        draw_ipv4_block(self)
        return original()
    return ActionResult({"Ipv6CidrBlockAssociation": {"AssociationId": association["association_id"]}})


@overrides(VPCs)
def disassociate_vpc_cidr_block(self: Any, original: Method) -> Any:
    """moto fails on an IPv6 block for which it made no route."""
    for vpc in self.ec2_backend.vpcs.values():
        for association in vpc.get_cidr_block_association_set(ipv6=True):
            if association["association_id"] == self._get_param("AssociationId"):
                association["cidr_block_state"]["state"] = "disassociated"
                return ActionResult({"VpcId": vpc.id})
    return original()


@overrides(VPCs)
def get_ipam_pool_allocations(self: Any, _: None) -> Any:
    """A pool lets go of a block as soon as its holder is deleted."""
    holders = [*self.ec2_backend.vpcs.values(), *self.ec2_backend.describe_subnets()]
    return ActionResult({"IpamPoolAllocations": [{"ResourceId": holder.id} for holder in holders]})


@overrides(DHCPOptions)
def create_dhcp_options(self: Any, original: Method) -> Any:
    created = original()
    options = created.result["DhcpOptions"]
    options._options.update({each["Key"]: each["Values"] for each in self._get_param("DhcpConfigurations")})
    options.owner_id = self.current_account
    options.add_tags(self._parse_tag_specification().get("dhcp-options", {}))
    return created


@overrides(DHCPOptions)
def delete_dhcp_options(self: Any, original: Method) -> Any:
    """moto remembers only the last VPC that a set was given to, even once that has another."""
    for options in self.ec2_backend.dhcp_options_sets.values():
        options.vpc = next((vpc for vpc in self.ec2_backend.vpcs.values() if vpc.dhcp_options is options), None)
    return original()


@overrides(Subnets)
def create_subnet(self: Any, original: Method) -> Any:
    vpc = self.ec2_backend.get_vpc(self._get_param("VpcId"))
    siblings = self.ec2_backend.describe_subnets(filters={"vpc-id": vpc.id})
    taken = [subnet.cidr_block for subnet in siblings]
    taken += [held["ipv6CidrBlock"] for subnet in siblings for held in subnet.ipv6_cidr_block_associations.values()]
    for family, member in (("Ipv4", "CidrBlock"), ("Ipv6", "Ipv6CidrBlock")):
        if length := self._get_param(f"{family}NetmaskLength"):
            within = vpc.get_cidr_block_association_set(ipv6=family == "Ipv6")[0]["cidr_block"]
            self.params[member] = free_block(within, length, taken)
    created = original()
    subnet = created.result["Subnet"]
    subnet.outpost_arn = self._get_param("OutpostArn")
    if subnet.ipv6_native:
        subnet._available_ip_addresses = 0
    subnet.default_for_az = subnet.map_public_ip_on_launch = False
    return created


@overrides(Subnets)
def modify_subnet_attribute(self: Any, _: Method) -> Any:
    subnet = self.ec2_backend.get_subnet(self._get_param("SubnetId"))
    for parameter, attribute in SUBNET_ATTRIBUTES.items():
        if (value := self._get_param(parameter)) is not None:
            setattr(subnet, attribute, value)
    for parameter, option in NAME_OPTIONS.items():
        if (value := self._get_param(parameter)) is not None:
            subnet.private_dns_name_options_on_launch[option] = value
    if self._get_param("DisableLniAtDeviceIndex.Value"):
        subnet.enable_lni_at_device_index = None
    return EmptyResult()


@overrides(Subnet)
def get_filter_value(self: Any, original: Method, name: str, method: str | None = None) -> Any:
    if name == "ipv6-cidr-block-association.association-id":
        return list(self.ipv6_cidr_block_associations)
    return original(name, method)


# moto nests each association's state one level too deep.
Subnet.ipv6_cidr_block_association_set = property(  # type: ignore[assignment,method-assign]
    lambda subnet: [
        association
        for association in subnet.ipv6_cidr_block_associations.values()
        if association["ipv6CidrBlockState"]["State"] == "associated"
    ]
)
