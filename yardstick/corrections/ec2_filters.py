"""EC2's filters that moto lacks or gets wrong, applied to its replies."""

from __future__ import annotations

from .kept import passes_filter
from .modelled import Document, Exchange, handles


def serve_filters(operation: str, listed: str, *names: str, paths: dict[str, str] | None = None) -> None:
    """`names` spell the members that they filter by. `paths` gives those of the other filters."""
    own = {name: name for name in names} | (paths or {})

    @handles("ec2", operation)
    def filtered(call: Exchange) -> Document | None:
        member = "Filter" if "Filter" in call.input else "Filters"
        filters = call.input.get(member, [])
        if not (mine := [each for each in filters if each["Name"] in own]):
            return None
        reply = call.forward(call.input | {member: [each for each in filters if each not in mine]})
        for each in mine:
            reply[listed] = [it for it in reply.get(listed, []) if passes_filter(it, own[each["Name"]], each["Values"])]
        return reply


serve_filters("DescribeRouteTables", "RouteTables", "association.gateway-id")
serve_filters(
    "DescribeSubnets",
    "Subnets",
    paths={"ipv6-cidr-block-association.ipv6-cidr-block": "ipv6-cidr-block-association-set.ipv6-cidr-block"},
)
serve_filters(
    "DescribeVpcPeeringConnections",
    "VpcPeeringConnections",
    "accepter-vpc-info.vpc-id",
    "requester-vpc-info.vpc-id",
    "vpc-peering-connection-id",
    paths={"status-code": "status.code"},
)
serve_filters("DescribeVpcEndpointServiceConfigurations", "ServiceConfigurations", "service-name")
